use std::rc::Rc;

use crate::Result;
use crate::compose::{Phase, RunContext};
use crate::physics::{
    ColliderTrait, Contact, ContactEnd, ContactStart, Crossing, Mirror, Physics, Resting, TriggerEnter,
    TriggerExit, scene,
};
use crate::schema::EntityId;
use crate::step::{Disposer, System};
use crate::world::{Change, Entity, Transform, Velocity, World};

pub fn system() -> System {
    System::new(Phase::Physics, "physics", |world| super::lifetime::end_lifetimes(world).and(step(world)))
        .describe(
            "Simulates the dynamic bodies, raises contacts and triggers, and destroys what fell too far or \
             outlived its lifetime.",
        )
        .runs_on(RunContext::Both)
}

/// An event needs a living entity, so a trigger says its farewells as it is being destroyed.
pub fn setup(world: &mut World) -> Result<Disposer> {
    let collider = world.trait_id::<ColliderTrait>()?;
    let listener = world.listen(Change::Removed, collider, Rc::new(empty_trigger));
    Ok(Box::new(move |world| {
        world.unlisten(collider, listener);
        Ok(())
    }))
}

fn empty_trigger(world: &mut World, entity: Entity) -> Result {
    if !world.require::<ColliderTrait>(entity)?.trigger {
        return Ok(());
    }
    let scene = scene(world)?;
    scene.borrow_mut().empty_trigger(entity.slot());
    let crossings = scene.borrow_mut().take_crossings();
    raise_crossings(world, crossings)
}

fn step(world: &mut World) -> Result {
    if !Mirror::is_needed(world) {
        return Ok(());
    }
    let settings = Physics::of(world);
    let mirror = Mirror::current(world)?;
    let shared = mirror.borrow().scene.clone();
    let fault = mirror.borrow_mut().fault.take();

    let mut scene = shared.borrow_mut();
    (scene.gravity, scene.continuous) = (settings.gravity, settings.continuous);
    scene.step();
    let bodies = scene.simulated().filter_map(|(body, asleep)| {
        let transform = Transform { position: body.pose.translation, rotation: body.pose.rotation };
        Some((world.at(body.slot)?, transform, body.velocity, asleep))
    });
    let bodies: Vec<_> = bodies.collect();
    let (contacts, crossings) = (scene.take_contacts(), scene.take_crossings());
    drop(scene);

    let mut outcome = fault.map_or(Ok(()), Err).and(read_back(world, &bodies));
    outcome = outcome.and(raise_contacts(world, contacts)).and(raise_crossings(world, crossings));
    for (entity, transform, _, asleep) in bodies {
        outcome = outcome.and(match world.has::<Resting>(entity) {
            _ if transform.position.y < settings.kill_height => world.destroy(entity),
            false if asleep && world.is_alive(entity) => world.set(entity, Resting {}),
            true if !asleep => world.remove::<Resting>(entity),
            _ => Ok(()),
        });
    }
    outcome
}

/// An awake body's entity, where it now is and how it moves, and whether it has fallen asleep.
type Simulated = (Entity, Transform, Velocity, bool);

/// Writes every pose before any listener can run, or that one's ray would find a body teleported back.
fn read_back(world: &mut World, bodies: &[Simulated]) -> Result {
    fn rows<Row>(bodies: &[Simulated], row: fn(&Simulated) -> Row) -> Vec<(Entity, Row)> {
        bodies.iter().map(|body| (body.0, row(body))).collect()
    }
    world.write_column(Transform::POSITION, &mut rows(bodies, |body| body.1.position.into()))?;
    world.write_column(Transform::ROTATION, &mut rows(bodies, |body| body.1.rotation.into()))?;
    world.write_column(Velocity::LINEAR, &mut rows(bodies, |body| body.2.linear.into()))?;
    world.write_column(Velocity::ANGULAR, &mut rows(bodies, |body| body.2.angular.into()))?;
    // A collider that was added as a bare trait may lack the other two.
    for &(entity, transform, velocity, _) in bodies {
        if !world.has::<Transform>(entity) && world.is_alive(entity) {
            world.set(entity, transform)?;
        }
        if !world.has::<Velocity>(entity) && world.is_alive(entity) {
            world.set(entity, velocity)?;
        }
    }
    Ok(())
}

fn raise_contacts(world: &mut World, contacts: Vec<Contact>) -> Result {
    for Contact { id, other, began, point, normal, impulse } in contacts {
        let other = EntityId(other);
        match world.find(EntityId(id)) {
            Some(entity) if began => world.emit(entity, &ContactStart { other, point, normal, impulse })?,
            Some(entity) => world.emit(entity, &ContactEnd { other })?,
            None => {}
        }
    }
    Ok(())
}

fn raise_crossings(world: &mut World, crossings: Vec<Crossing>) -> Result {
    // A page hears of the room's triggers from the room.
    let judges = world.authoritative();
    for Crossing { trigger, visitor, entered } in
        crossings.into_iter().filter(|each| judges || each.trigger < 0)
    {
        let visitor = EntityId(visitor);
        match world.find(EntityId(trigger)) {
            Some(entity) if entered => world.emit(entity, &TriggerEnter { visitor })?,
            Some(entity) => world.emit(entity, &TriggerExit { visitor })?,
            None => {}
        }
    }
    Ok(())
}
