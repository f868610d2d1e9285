//! Immutable values behind a handle: text, lists, records and JSON.

use std::any::Any;
use std::cell::OnceCell;
use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;

use serde::Serialize;
use serde_json::Value;

use crate::hash::Digest;

/// What a [`Held`] holds. Anything that serde can write is one; a large value with no `Serialize`
/// may implement this itself, to hash faster than its JSON would.
pub trait Content: Any {
    fn json(&self) -> Value;
    fn digest(&self) -> u64;
}

impl<T: Serialize + 'static> Content for T {
    fn json(&self) -> Value {
        super::to_json(self)
    }

    fn digest(&self) -> u64 {
        Digest::of_json(self)
    }
}

struct Hashed<T: ?Sized> {
    digest: OnceCell<u64>,
    content: T,
}

/// A value that is cheap to copy, and compares and hashes by its content.
#[derive(Clone)]
pub struct Held(Rc<Hashed<dyn Content>>);

impl Held {
    pub fn new(content: impl Content) -> Self {
        Self(Rc::new(Hashed { digest: OnceCell::new(), content }))
    }

    pub fn json(&self) -> Value {
        self.0.content.json()
    }

    pub fn digest(&self) -> u64 {
        *self.0.digest.get_or_init(|| self.0.content.digest())
    }

    /// Whether the two are one allocation, which is cheaper to ask than `==`.
    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl PartialEq for Held {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || self.digest() == other.digest()
    }
}

impl Debug for Held {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.json())
    }
}

/// A [`Held`] whose Rust type is known: a list, text or record in a trait declared in Rust.
pub struct Shared<T>(Held, PhantomData<T>);

impl<T: Content> Shared<T> {
    pub fn new(content: T) -> Self {
        Self(Held::new(content), PhantomData)
    }

    pub fn held(&self) -> &Held {
        &self.0
    }

    pub(crate) fn from_held(held: Held) -> Self {
        Self(held, PhantomData)
    }
}

impl<T: Content> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        let content: &dyn Any = &self.0.0.content;
        content.downcast_ref().expect("a native field is only ever filled by its own `parse`")
    }
}

impl<T: Content> From<T> for Shared<T> {
    fn from(content: T) -> Self {
        Self::new(content)
    }
}

impl<T: Content + Default> Default for Shared<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Debug for Shared<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
