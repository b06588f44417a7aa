//! The two output languages, and text that exists in both.

/// A language for logs, reports and error messages.
///
/// ```
/// use setsugekka::{Lang, Rules};
/// let error = Rules::official()?.character("9/9/9").unwrap_err();
/// assert_ne!(error.render(Lang::En), error.render(Lang::Ja));
/// # Ok::<(), setsugekka::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lang {
    /// Japanese.
    Ja,
    /// English.
    En,
}

impl Lang {
    pub(crate) fn of_locale(locale: &str) -> Lang {
        if locale.to_ascii_lowercase().starts_with("ja") { Lang::Ja } else { Lang::En }
    }
    pub(crate) fn pick<T>(self, en: T, ja: T) -> T {
        match self {
            Lang::En => en,
            Lang::Ja => ja,
        }
    }

    /// Joins the items of a list with the language's own comma.
    pub(crate) fn list<T: AsRef<str>>(self, items: impl IntoIterator<Item = T>) -> String {
        join(items, self.pick(", ", "、"))
    }
}

pub(crate) fn join<T: AsRef<str>>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    let items: Vec<T> = items.into_iter().collect();
    let parts: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    parts.join(between)
}

/// Text written before the reader's language is known.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Phrase {
    pub(crate) en: String,
    pub(crate) ja: String,
}

impl Phrase {
    pub(crate) fn from_fn(write: impl Fn(Lang) -> String) -> Phrase {
        Phrase { en: write(Lang::En), ja: write(Lang::Ja) }
    }

    pub(crate) fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.en, &self.ja)
    }
}

/// Formats an English and a Japanese template into a [`Phrase`].
macro_rules! phrase {
    ($en:literal, $ja:literal $(,)?) => {
        $crate::lang::Phrase { en: format!($en), ja: format!($ja) }
    };
}

/// Formats the one template of the two that the language calls for.
macro_rules! say {
    ($lang:expr, $en:literal, $ja:literal $(,)?) => {
        match $lang {
            $crate::lang::Lang::En => format!($en),
            $crate::lang::Lang::Ja => format!($ja),
        }
    };
}

pub(crate) use {phrase, say};
