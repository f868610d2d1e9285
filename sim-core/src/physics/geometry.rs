//! A shape as a trait holds it: checked and built once, dumped and streamed as its description.

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::{Shape, ShapeDescription};
use crate::Result;
use crate::hash::Digest;
use crate::math::Vec3;
use crate::schema::{Content, Described, Kind, to_json};

pub struct Geometry {
    description: ShapeDescription,
    shape: Shape,
}

impl Geometry {
    pub fn new(description: ShapeDescription) -> Result<Self> {
        Ok(Self { shape: description.build()?, description })
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }
}

impl Default for Geometry {
    fn default() -> Self {
        Self::new(ShapeDescription::Box { size: Vec3::ONE }).expect("a metre cube is sound")
    }
}

impl Content for Geometry {
    fn json(&self) -> Value {
        to_json(&self.description)
    }

    fn digest(&self) -> u64 {
        let mut digest = Digest::default();
        self.description.hash(&mut digest);
        digest.finish()
    }
}

impl Described for Geometry {
    fn kind() -> Kind {
        Kind::Json
    }
}

impl<'de> Deserialize<'de> for Geometry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let description = ShapeDescription::read("shape", Value::deserialize(deserializer)?, &[]);
        description.and_then(Self::new).map_err(de::Error::custom)
    }
}
