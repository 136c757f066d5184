//! Reads a JavaScript value as any `Deserialize` type, and names the field at fault.
//!
//! It stands in for `serde_wasm_bindgen`'s deserialiser, whose errors format floats, under
//! `serde_path_to_error`, which compiles every visitor again. Every module would carry both.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::vec;

use js_sys::{Array, Number, Object, Reflect, Symbol};
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Error, Expected, Unexpected, Visitor};
use wasm_bindgen::prelude::*;

use crate::compact::write_exactly;

type Result<T> = std::result::Result<T, Box<Refusal>>;

#[derive(Debug, thiserror::Error)]
#[error("{path}: {cause}.")]
pub struct Refusal {
    /// From the value to its faulty part, as in `.enemies[2].speed`.
    path: String,
    cause: String,
}

impl Refusal {
    fn within(mut self: Box<Self>, step: fmt::Arguments) -> Box<Self> {
        self.path = format!("{step}{}", self.path);
        self
    }
}

impl Error for Box<Refusal> {
    fn custom<T: Display>(cause: T) -> Self {
        let (path, cause) = (String::new(), cause.to_string());
        Box::new(Refusal { path, cause })
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "nothing".into(),
            Unexpected::Bool(flag) => flag.to_string(),
            Unexpected::Signed(number) => write_exactly(number as f64),
            Unexpected::Unsigned(number) => write_exactly(number as f64),
            Unexpected::Float(number) => write_exactly(number),
            Unexpected::Str(text) => format!("the text \"{text}\""),
            Unexpected::Seq => "an array".into(),
            Unexpected::Map => "an object".into(),
            _ => "something else".into(),
        };
        let expected = expected.to_string();
        let expected = match expected.as_str() {
            "u8" => "a whole number from 0 to 255",
            "i8" => "a whole number from -128 to 127",
            "u16" => "a whole number from 0 to 65535",
            "u32" => "a whole number, 0 or more",
            other => other,
        };
        Self::custom(format_args!("expected {expected}, but found {found}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }
}

pub struct Reader(pub JsValue);

// These are not generic, so that each type that is read adds little.
impl Reader {
    fn refuse(&self, expected: &dyn Expected) -> Box<Refusal> {
        let text = self.0.as_string();
        let found = match (self.0.as_bool(), self.0.as_f64(), &text) {
            (Some(flag), ..) => Unexpected::Bool(flag),
            (_, Some(number), _) => Unexpected::Float(number),
            (.., Some(text)) => Unexpected::Str(text),
            _ if self.0.is_null_or_undefined() => Unexpected::Unit,
            _ if self.0.is_array() => Unexpected::Seq,
            _ if self.0.is_object() => Unexpected::Map,
            _ => Unexpected::Other(""),
        };
        Error::invalid_type(found, expected)
    }

    fn whole(&self, expected: &dyn Expected) -> Result<i64> {
        let number = self.0.as_f64().filter(|_| Number::is_safe_integer(&self.0));
        Ok(number.ok_or_else(|| self.refuse(expected))? as i64)
    }

    fn text(&self, expected: &dyn Expected) -> Result<String> {
        self.0.as_string().ok_or_else(|| self.refuse(expected))
    }

    fn object(&self, expected: &dyn Expected) -> Result<&Object> {
        Object::try_from(&self.0).ok_or_else(|| self.refuse(expected))
    }

    fn is_iterable(&self) -> bool {
        self.0.is_object() && Symbol::iterator().js_in(&self.0)
    }

    fn elements(&self, expected: &dyn Expected) -> Result<Elements> {
        let array = match self.0.dyn_ref::<Array>() {
            Some(array) => array.clone(),
            None if self.is_iterable() => Array::from(&self.0),
            None => return Err(self.refuse(expected)),
        };
        Ok(Elements { array, next: 0 })
    }

    /// Those of an object, or of a `Map`.
    fn entries(&self, expected: &dyn Expected) -> Result<Fields> {
        let pairs = if self.is_iterable() {
            Array::from(&self.0)
        } else {
            Object::entries(self.object(expected)?)
        };
        let mut fields = Vec::new();
        for pair in pairs {
            let pair: Array = pair.dyn_into().map_err(|_| self.refuse(expected))?;
            fields.push((Self(pair.get(0)).text(&"a name")?.into(), pair.get(1)));
        }
        Ok(Fields(fields.into_iter()))
    }

    fn fields(&self, names: &[&'static str], expected: &dyn Expected) -> Result<Fields> {
        let object = self.object(expected)?;
        let mut fields = Vec::new();
        for &name in names {
            let key = JsValue::from(name);
            if key.js_in(object) {
                let value = Reflect::get(object, &key).map_err(|_| self.refuse(expected))?;
                fields.push((name.into(), value));
            }
        }
        Ok(Fields(fields.into_iter()))
    }
}

/// Defines methods that give the visitor what one of `Reader`'s own methods reads.
macro_rules! visit {
    ($($($method:ident)+ => $visit:ident($read:ident);)+) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let value = self.$read(&visitor)?;
            visitor.$visit(value)
        }
    )+)+};
}

impl<'de> de::Deserializer<'de> for Reader {
    type Error = Box<Refusal>;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match (self.0.as_bool(), self.0.as_f64()) {
            (Some(flag), _) => visitor.visit_bool(flag),
            (_, Some(number)) if Number::is_safe_integer(&self.0) => {
                visitor.visit_i64(number as i64)
            }
            (_, Some(number)) => visitor.visit_f64(number),
            _ if self.0.is_null_or_undefined() => visitor.visit_unit(),
            _ if self.0.is_string() => self.deserialize_string(visitor),
            _ if self.is_iterable() && !self.0.has_type::<js_sys::Map>() => {
                self.deserialize_seq(visitor)
            }
            _ => self.deserialize_map(visitor),
        }
    }

    visit! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 => visit_i64(whole);
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 => visit_i64(whole);
        deserialize_str deserialize_string deserialize_char => visit_string(text);
        deserialize_seq => visit_seq(elements);
        deserialize_map => visit_map(entries);
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let flag = self.0.as_bool().ok_or_else(|| self.refuse(&visitor))?;
        visitor.visit_bool(flag)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null_or_undefined() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let fields = self.fields(names, &visitor)?;
        visitor.visit_map(fields)
    }

    /// A variant's name. An enum whose variants hold data needs `#[serde(tag)]` or `untagged`.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        let name = self.text(&visitor)?;
        visitor.visit_enum(StrDeserializer::new(&name))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        f32 f64 bytes byte_buf unit unit_struct tuple_struct identifier
    }
}

struct Elements {
    array: Array,
    next: u32,
}

impl<'de> de::SeqAccess<'de> for Elements {
    type Error = Box<Refusal>;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        let index = self.next;
        if index >= self.array.length() {
            return Ok(None);
        }
        self.next += 1;
        let element = seed.deserialize(Reader(self.array.get(index)));
        element
            .map(Some)
            .map_err(|it| it.within(format_args!("[{index}]")))
    }
}

struct Fields(vec::IntoIter<(Cow<'static, str>, JsValue)>);

impl<'de> de::MapAccess<'de> for Fields {
    type Error = Box<Refusal>;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        let next = self.0.as_slice().first();
        next.map(|(name, _)| seed.deserialize(StrDeserializer::new(name)))
            .transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        let (name, value) = self.0.next().unwrap_or_default();
        seed.deserialize(Reader(value))
            .map_err(|it| it.within(format_args!(".{name}")))
    }
}
