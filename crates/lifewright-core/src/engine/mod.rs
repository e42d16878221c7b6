//! The engines behind [`Universe`](crate::Universe).

pub(crate) mod reference;
