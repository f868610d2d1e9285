use crate::Result;
use crate::compose::Phase;
use crate::step::{Controls, Input, System};
use crate::world::World;

pub fn system() -> System {
    System::new(Phase::Input, "copyInput", copy_input)
        .describe("Turns each player's controls into this tick's input, and spends their presses.")
        .replays()
}

fn copy_input(world: &mut World) -> Result {
    for character in world.visit::<Controls>() {
        let controls: Controls = world.require(character)?;
        world.set(character, Input::from(controls))?;
        if controls != controls.without_presses() {
            world.set(character, controls.without_presses())?;
        }
    }
    Ok(())
}
