//! A document cut into posts that a chat or a forum will take.

use std::io::{self, Write};

use super::document::{Document, Part};
use super::site::Site;
use super::text::written;

#[derive(Clone, Copy)]
pub(crate) enum Markup {
    Text,
    Markdown,
}

/// Fills posts with the lines that are written to it, and never parts a line that fits in one.
struct Posts<'a> {
    site: Option<Site>,
    most: usize,
    send: &'a mut dyn FnMut(&str) -> io::Result<()>,
    post: String,
    post_length: usize,
    line: Vec<u8>,
    /// Headings and the like, which wait to go with the line after them.
    waiting: String,
    /// How many more lines are to wait.
    leading_lines: usize,
    /// The header of the table being written, which each of its posts begins with.
    header: String,
}

impl Posts<'_> {
    /// With no site, in UTF-16 units.
    fn weight(&self, c: char) -> usize {
        self.site.map_or(c.len_utf16(), |site| site.weight(c))
    }

    fn length(&self, text: &str) -> usize {
        text.chars().map(|c| self.weight(c)).sum()
    }

    fn has_room_for(&self, text: &str) -> bool {
        let lines = || self.post.lines().count() + text.lines().count();
        self.post_length + self.length(text) <= self.most
            && self.site.is_none_or(|site| lines() <= site.most_lines())
    }

    fn end_post(&mut self) -> io::Result<()> {
        self.post_length = 0;
        match std::mem::take(&mut self.post).trim_matches('\n') {
            "" => Ok(()),
            post => {
                (self.send)(&self.site.map_or_else(|| post.to_owned(), |site| site.wrapped(post)))
            }
        }
    }

    fn add_line(&mut self, line: &str) -> io::Result<()> {
        if line == "\n" || self.leading_lines > 0 {
            self.leading_lines -= usize::from(line != "\n");
            self.waiting += line;
            return Ok(());
        }
        let mut text = std::mem::take(&mut self.waiting) + line;
        if !self.has_room_for(&text) {
            self.end_post()?;
            let is_amid_table = text.len() == line.len()
                && self.length(&self.header) + self.length(line) <= self.most;
            text = if is_amid_table {
                self.header.clone() + line
            } else {
                text.trim_start_matches('\n').to_owned()
            };
        }
        text.split_inclusive('\n').try_for_each(|line| self.add_cutting(line))
    }

    fn add_cutting(&mut self, line: &str) -> io::Result<()> {
        if !self.has_room_for(line) {
            self.end_post()?;
        }
        for c in line.chars() {
            if self.post_length + self.weight(c) > self.most {
                self.end_post()?;
            }
            self.post.push(c);
            self.post_length += self.weight(c);
        }
        Ok(())
    }
}

impl Write for Posts<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend(piece);
            if piece.ends_with(b"\n") {
                let line =
                    String::from_utf8(std::mem::take(&mut self.line)).map_err(io::Error::other)?;
                let line = self.site.map(|site| site.defused(&line)).unwrap_or(line);
                let is_last_of_header = self.leading_lines == 1 && line != "\n";
                self.add_line(&line)?;
                if is_last_of_header {
                    self.header =
                        self.waiting.split_inclusive('\n').filter(|line| *line != "\n").collect();
                }
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Document<'_> {
    /// Gives `send` each post, of at most `most` characters, or what the site takes. One that goes on with a table or a
    /// list repeats its heading and its header.
    pub(crate) fn each_post(
        &self,
        markup: Markup,
        (site, most): (Option<Site>, Option<usize>),
        send: &mut dyn FnMut(&str) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut posts = Posts {
            site,
            most: most.or(site.map(Site::room)).unwrap_or(usize::MAX),
            send,
            post: String::new(),
            post_length: 0,
            line: Vec::new(),
            waiting: String::new(),
            leading_lines: 0,
            header: String::new(),
        };
        let title = written(|out| match markup {
            Markup::Text => self.write_text_title(out),
            Markup::Markdown => self.write_markdown_title(out),
        });
        posts.write_all(title.as_bytes())?;
        for (index, part) in self.parts.iter().enumerate() {
            posts.leading_lines = match (part, markup) {
                (Part::Heading(_), _) | (Part::Table(_), Markup::Text) => 1,
                (Part::Table(_), Markup::Markdown) => 2,
                _ => 0,
            };
            match markup {
                Markup::Text => self.write_text_part(index, &mut posts)?,
                Markup::Markdown => self.write_markdown_part(index, &mut posts)?,
            }
        }
        posts.end_post()
    }
}
