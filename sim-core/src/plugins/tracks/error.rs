use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum TrackError {
    #[error("This track needs at least {least} `points`, but has {count}. Add more.")]
    TooFewPoints { count: usize, least: usize },
    #[error("A track may have {limit} `points`, but this one has {count}. Space them further apart.")]
    TooManyPoints { count: usize, limit: usize },
    #[error("`points[{index}]` is where the point before it is. Remove it; `closed: true` joins the ends.")]
    RepeatedPoint { index: usize },
    #[error("`widths` holds {widths} numbers for {points} `points`. Give one for each, or use `width`.")]
    WidthCount { widths: usize, points: usize },
    #[error("`{field}` is {value}. Give a finite number of 0 or more.")]
    Negative { field: String, value: f32 },
    #[error("`zones[{index}]` runs from {from} back to {to}. Give a `to` that is no less than its `from`.")]
    BackwardZone { index: usize, from: f32, to: f32 },
    #[error("`{field}` is {value}. Give a number within ±1e9.")]
    Unbounded { field: &'static str, value: f32 },
}

impl Fault for TrackError {}
