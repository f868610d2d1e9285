//! Her own character: stepped ahead of the room, and stepped again when the room disagrees.

use std::collections::VecDeque;

use super::cast::drop_secrets;
use super::deeds::{Deeds, Redeal};
use super::echoes::Echoes;
use super::explanation::Explainer;
use super::mirror::Mirror;
use super::motion::Motion;
use super::snapshot::{Predicted, Snapshot};
use super::writer::Writer;
use crate::Result;
use crate::math::Tick;
use crate::net::protocol::limits::MAX_REPLAY_TICKS;
use crate::net::state::Sheet;
use crate::plugins::characters::SpawnProps;
use crate::plugins::core::ease_from;
use crate::schema::Audience;
use crate::step::{Controls, Scheduled, announce_spawn, replay_watched, schedule, step_watched};
use crate::world::{Entity, Teleports, Transform, World};

#[derive(Default)]
pub struct Prediction {
    pub deeds: Deeds,
    pub echoes: Echoes,
    /// Only while somebody wants mispredictions explained.
    pub explainer: Option<Explainer>,
    pub replays: u32,
    pub corrections: u32,
    /// Her as the room had her in its latest frame.
    truth: Snapshot,
    /// Her after each tick since that frame's, up to the present, with no gap.
    history: VecDeque<(Tick, Snapshot)>,
    predicted: Predicted,
    spare: Vec<Snapshot>,
}

impl Prediction {
    /// A new connection numbers the sheets afresh.
    pub fn reconnect(&mut self) {
        self.deeds.reconnect();
        self.history.clear();
        self.predicted = Predicted::default();
    }

    /// Reads her from the latest frame. An error is the stream's own.
    pub fn hear(&mut self, mirror: &Mirror) -> Result {
        Snapshot::of_room(mirror).map(|truth| self.truth = truth)
    }

    /// Makes a newly streamed character hers, and tells each plugin of her.
    pub fn adopt(&mut self, world: &mut World, her: Entity, mirror: &Mirror) -> Result {
        self.history.clear();
        world.set_predicted(Some(her));
        let outcome =
            world.set(her, Controls::default()).and(self.truth.restore(world, her, &mirror.catalogue.sheets));
        let props = world.get::<SpawnProps>(her).unwrap_or_default().props;
        let mut writer = Writer::new();
        writer.note(outcome.and(announce_spawn(world, her, &props)));
        drop_secrets(world, her, &[Audience::Server], &mut writer);
        writer.finish(world)
    }

    /// Brings her into line with the room's latest frame. With `leap`, the present becomes that tick.
    pub fn reconcile(
        &mut self,
        world: &mut World,
        mirror: &Mirror,
        motion: &mut Motion,
        leap: Option<Tick>,
    ) -> Result {
        let (sheets, tick) = (&mirror.catalogue.sheets, mirror.tick().unwrap_or_default());
        let present = leap.unwrap_or(world.tick());
        let Some(her) = world.predicted() else {
            world.set_tick(present);
            return Ok(());
        };
        mirror
            .catalogue
            .sheet_of::<Transform>(world)
            .iter()
            .for_each(|sheet| self.predicted.mark_all(*sheet, sheets));
        while let Some((_, spent)) = self.history.pop_front_if(|(guessed, _)| *guessed < tick) {
            self.spare.push(spent);
        }
        let guess = self.history.front().filter(|(guessed, _)| *guessed == tick && leap.is_none());
        let mistaken = guess.map(|(_, guess)| self.predicted.tells_apart(guess, &self.truth));
        if let (Some(explainer), Some((_, guess)), Some(true)) = (&mut self.explainer, guess, mistaken) {
            explainer.explain(&*schedule(world)?, sheets, &self.predicted, tick, [guess, &self.truth]);
        }
        if mistaken == Some(false) {
            let mut now = self.spare.pop().unwrap_or_default();
            now.capture(world, her, sheets);
            return self.predicted.merge(&now, &self.truth).restore(world, her, sheets);
        }

        let place =
            |world: &World| (world.get::<Transform>(her).map(|at| at.position), world.get::<Teleports>(her));
        let before = place(world);
        let outcome = self.rewind(world, mirror, motion, present);
        let after = place(world);
        self.replays += u32::from(mistaken.is_some());
        self.corrections += u32::from(mistaken.is_some() && before.0 != after.0);
        match before.0.filter(|_| before.1 == after.1 && leap.is_none()) {
            Some(drawn) => outcome.and(ease_from(world, her, drawn)),
            None => outcome,
        }
    }

    /// Restores her as the room had her, and steps her again up to `present`.
    fn rewind(&mut self, world: &mut World, mirror: &Mirror, motion: &mut Motion, present: Tick) -> Result {
        let Some(her) = world.predicted() else { return Ok(()) };
        self.spare.extend(self.history.drain(..).map(|(_, spent)| spent));
        let outcome = self.truth.restore(world, her, &mirror.catalogue.sheets);
        world.set_tick(
            mirror.tick().unwrap_or_default().clamp(present.saturating_sub(MAX_REPLAY_TICKS), present),
        );
        self.remember(world, &mirror.catalogue.sheets);
        outcome.and(self.rerun(world, &mirror.catalogue.sheets, motion, present, Redeal::default()))
    }

    /// Replays as a disagreement would: her last `ticks`, or as many as the room has not settled.
    pub fn force_replay(
        &mut self,
        world: &mut World,
        mirror: &Mirror,
        motion: &mut Motion,
        ticks: Tick,
    ) -> Option<Result<Tick>> {
        let (her, present) = (world.predicted()?, world.tick());
        let from = present.saturating_sub(ticks).max(self.history.front()?.0);
        self.replays += 1;
        if from == self.history[0].0 {
            return Some(self.rewind(world, mirror, motion, present).map(|()| present - from));
        }
        while let Some((_, spent)) = self.history.pop_back_if(|(guessed, _)| *guessed > from) {
            self.spare.push(spent);
        }
        let outcome = self.history.back()?.1.restore(world, her, &mirror.catalogue.sheets);
        world.set_tick(from);
        let rerun =
            self.rerun(world, &mirror.catalogue.sheets, motion, present, self.deeds.redeal_after(from));
        Some(outcome.and(rerun).map(|()| present - from))
    }

    fn rerun(
        &mut self,
        world: &mut World,
        sheets: &[Sheet],
        motion: &mut Motion,
        present: Tick,
        mut deal: Redeal,
    ) -> Result {
        let (schedule, mut outcome) = (schedule(world)?, Ok(()));
        let controls = world.predicted().and_then(|her| Some((her, world.get::<Controls>(her)?)));
        let start = self.history.len().saturating_sub(1);
        self.echoes.set_replaying(true);
        for tick in world.tick() + 1..=present {
            let Some(her) = world.predicted() else { break };
            outcome = outcome
                .and(self.deeds.redeal(world, her, tick, &mut deal))
                .and(motion.pose_ground(world, tick));
            let mut last = None;
            outcome = outcome.and(replay_watched(world, &mut |world, next| {
                self.explainer.iter_mut().for_each(|explainer| explainer.follow(world, sheets, last));
                self.echoes.sift(
                    world,
                    std::mem::replace(&mut last, next).map(|index| &schedule.systems[index]),
                    next.is_some(),
                );
            }));
            self.remember(world, sheets);
        }
        if let (Some((_, before)), Some((_, after))) = (self.history.get(start), self.history.back()) {
            self.predicted.learn(before, after, sheets);
        }
        self.echoes.set_replaying(false);
        world.set_tick(present);
        outcome.and(controls.map_or(Ok(()), |(her, controls)| world.set(her, controls)))
    }

    /// Steps the world's next tick, and learns which of her fields the predicted systems change.
    pub fn step(&mut self, world: &mut World, sheets: &[Sheet]) -> Result {
        let schedule = schedule(world)?;
        let [mut before, mut after] = [(); 2].map(|()| self.spare.pop().unwrap_or_default());
        let mut last = None;
        let outcome = step_watched(world, &mut |world, next| {
            self.explainer.iter_mut().for_each(|explainer| explainer.follow(world, sheets, last));
            let [last, next] = [std::mem::replace(&mut last, next), next]
                .map(|index| index.map(|index| &schedule.systems[index]));
            self.echoes.sift(world, last, next.is_some());
            match (
                world.predicted(),
                last.is_some_and(Scheduled::replays),
                next.is_some_and(Scheduled::replays),
            ) {
                (Some(her), false, true) => before.capture(world, her, sheets),
                (Some(her), true, false) => {
                    after.capture(world, her, sheets);
                    self.predicted.learn(&before, &after, sheets);
                }
                _ => {}
            }
        });
        self.spare.extend([before, after]);
        self.remember(world, sheets);
        outcome
    }

    fn remember(&mut self, world: &World, sheets: &[Sheet]) {
        let Some(her) = world.predicted() else { return };
        let mut snapshot = self.spare.pop().unwrap_or_default();
        snapshot.capture(world, her, sheets);
        self.history.push_back((world.tick(), snapshot));
        if self.history.len() > MAX_REPLAY_TICKS as usize {
            self.history.pop_front();
        }
    }
}
