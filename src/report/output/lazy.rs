//! A list that is made as it is written out, so that a long one is never held whole.

use std::rc::Rc;

use serde::{Serialize, Serializer};

type Stream<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

pub(crate) struct Lazy<'a, T>(Box<dyn Fn() -> Stream<'a, T> + 'a>);

impl<'a, T: 'a> Lazy<'a, T> {
    /// A format that needs two passes calls `items` twice.
    pub(crate) fn new<I: Iterator<Item = T> + 'a>(items: impl Fn() -> I + 'a) -> Self {
        Lazy(Box::new(move || Box::new(items())))
    }

    pub(crate) fn iter(&self) -> Stream<'a, T> {
        self.0()
    }
}

impl<'a, T: Clone + 'a> From<Vec<T>> for Lazy<'a, T> {
    fn from(items: Vec<T>) -> Self {
        let items = Rc::new(items);
        Lazy::new(move || {
            let items = items.clone();
            (0..items.len()).map(move |index| items[index].clone())
        })
    }
}

impl<T: Serialize> Serialize for Lazy<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[cfg(test)]
impl<T: schemars::JsonSchema> schemars::JsonSchema for Lazy<'_, T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        Vec::<T>::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Vec::<T>::json_schema(generator)
    }
}
