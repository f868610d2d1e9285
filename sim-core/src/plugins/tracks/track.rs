use std::rc::Rc;

use glam::Mat3;
use rustc_hash::FxHashMap;

use super::TrackError;
use super::spline::Spline;
use crate::math::{Quat, Vec3};
use crate::schema::Shared;
use crate::step::require_plugin;
use crate::world::{Entity, World};
use crate::{Result, define_record, define_trait};

const MOST_POINTS: usize = 1 << 16;
/// Points nearer than this, in metres, are one point.
const SAME_POINT: f32 = 1e-3;

define_record! {
    /// A stretch of track with a friction of its own. Where zones overlap, the last holds.
    pub struct TrackZone {
        pub from: f32,
        pub to: f32,
        pub friction: f32,
    }
}

define_trait! {
    /// A smooth path through points in world space.
    pub struct Track("tracks.track", Everyone) {
        pub points: Shared<Vec<Vec3>> = Shared::default(),
        /// Joins the last point to the first, so that movers run laps.
        pub closed: bool = false,
        /// From edge to edge.
        pub width: f32 = 4.0,
        /// A width for each point, in place of `width`.
        pub widths: Shared<Vec<f32>> = Shared::default(),
        /// The share of a mover's gravity that slows it while it is on the ground.
        pub friction: f32 = 0.0,
        pub zones: Shared<Vec<TrackZone>> = Shared::default(),
    }
}

define_record! {
    /// A track at one distance along it.
    #[derive(Copy)]
    pub struct TrackSample {
        pub position: Vec3,
        pub forward: Vec3,
        /// Level, and toward the side of positive `lateral`.
        pub right: Vec3,
        pub up: Vec3,
        pub width: f32,
        pub friction: f32,
        /// Of the whole track.
        pub length: f32,
    }
}

impl TrackSample {
    /// Turns -z to face forward, as a camera does.
    pub fn rotation(&self) -> Quat {
        Quat::from_mat3(&Mat3::from_cols(self.right, self.up, -self.forward)).normalize()
    }
}

/// A track that was checked and measured.
pub(super) struct Course {
    pub track: Track,
    spline: Spline,
}

#[derive(Default)]
struct Courses(FxHashMap<u32, Rc<Course>>);

impl Course {
    pub fn of(world: &mut World, entity: Entity) -> Result<Rc<Self>> {
        let track = world.require::<Track>(entity)?;
        let shared = world.resource::<Courses>();
        let courses = &mut shared.borrow_mut().0;
        if let Some(course) = courses.get(&entity.slot()).filter(|course| course.track == track) {
            return Ok(course.clone());
        }
        let course =
            Self::new(track).map_err(|error| error.within(format_args!("Track {}", world.id(entity).0)))?;
        if courses.len() == courses.capacity() {
            courses.retain(|slot, _| world.at(*slot).is_some_and(|entity| world.has::<Track>(entity)));
        }
        Ok(courses.entry(entity.slot()).insert_entry(Rc::new(course)).get().clone())
    }

    fn new(track: Track) -> Result<Self> {
        track.check()?;
        Ok(Self { spline: Spline::new(&track.points, track.closed), track })
    }

    pub fn length(&self) -> f32 {
        self.spline.length()
    }

    /// Brings a distance onto the track: round a closed one, and to the nearer end of an open one.
    pub fn fold(&self, distance: f32) -> f32 {
        if self.track.closed {
            distance.rem_euclid(self.length())
        } else {
            distance.clamp(0.0, self.length())
        }
    }

    pub fn sample(&self, distance: f32) -> TrackSample {
        let Track { width, widths, friction, zones, .. } = &self.track;
        let distance = self.fold(distance);
        let point = self.spline.at(distance);
        let (span, share) = point.span;
        let width =
            widths.get(span).map_or(*width, |from| from + (widths[(span + 1) % widths.len()] - from) * share);
        let zone = zones.iter().rfind(|zone| (zone.from..=zone.to).contains(&distance));
        let right = point.forward.cross(Vec3::Y).normalize_or(Vec3::X);
        TrackSample {
            position: point.position,
            forward: point.forward,
            right,
            up: right.cross(point.forward),
            width,
            friction: zone.map_or(*friction, |zone| zone.friction),
            length: self.length(),
        }
    }
}

impl Track {
    fn check(&self) -> Result<(), TrackError> {
        let (points, count, least) = (&self.points, self.points.len(), if self.closed { 3 } else { 2 });
        if count < least {
            return Err(TrackError::TooFewPoints { count, least });
        }
        if count > MOST_POINTS {
            return Err(TrackError::TooManyPoints { count, limit: MOST_POINTS });
        }
        let repeats = |index: &usize| points[index % count].distance(points[index - 1]) < SAME_POINT;
        if let Some(index) = (1..count + usize::from(self.closed)).find(repeats) {
            return Err(TrackError::RepeatedPoint { index: index.min(count - 1) });
        }
        if !self.widths.is_empty() && self.widths.len() != count {
            return Err(TrackError::WidthCount { widths: self.widths.len(), points: count });
        }
        require_amount(self.width, || "width".into())?;
        require_amount(self.friction, || "friction".into())?;
        for (index, width) in self.widths.iter().enumerate() {
            require_amount(*width, || format!("widths[{index}]"))?;
        }
        for (index, &TrackZone { from, to, friction }) in self.zones.iter().enumerate() {
            require_amount(friction, || format!("zones[{index}].friction"))?;
            if to < from {
                return Err(TrackError::BackwardZone { index, from, to });
            }
        }
        Ok(())
    }
}

pub(super) fn require_amount(value: f32, field: impl FnOnce() -> String) -> Result<(), TrackError> {
    if (0.0..=f32::MAX).contains(&value) {
        Ok(())
    } else {
        Err(TrackError::Negative { field: field(), value })
    }
}

pub fn spawn_track(world: &mut World, track: Track) -> Result<Entity> {
    require_plugin(world, "tracks")?;
    track.check()?;
    let entity = world.spawn()?;
    world.set(entity, track)?;
    Ok(entity)
}

pub fn sample_track(world: &mut World, track: Entity, distance: f32) -> Result<TrackSample> {
    require_plugin(world, "tracks")?;
    super::movers::require_bounded("distance", distance)?;
    Ok(Course::of(world, track)?.sample(distance))
}
