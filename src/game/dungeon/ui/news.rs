//! The headlines that announce what happens in a dungeon.

use bevy::prelude::*;
use tumbletide_dungeon::{Dungeon, Face, Lever, plan::WandererKind};
use tumbletide_rules::{
    Visit,
    dungeon::{
        Clockwork, CurrentDungeon, DungeonInventory, Glass, Happening, Harm, Step, Timeline, Works,
        wording,
    },
};

use crate::game::ui::headline::{Greeting, Headline};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        listen
            .after(Step::Resolve)
            .run_if(resource_exists::<CurrentDungeon>),
    );
    app.add_systems(
        Update,
        tell_of_shift.run_if(resource_exists::<CurrentDungeon>),
    );
}

fn tell_of_shift(dungeon: Res<CurrentDungeon>, timeline: Res<Timeline>, mut greeting: Greeting) {
    greeting.offer(dungeon.is_changed(), || timeline.told.clone());
}

fn listen(
    (dungeon, clockwork, inventory, visit): (
        Res<CurrentDungeon>,
        Res<Clockwork>,
        Res<DungeonInventory>,
        Res<Visit>,
    ),
    (works, glass): (Res<Works>, Res<Glass>),
    mut news: MessageReader<Happening>,
    mut headline: ResMut<Headline>,
    mut last_harm: Local<Option<Harm>>,
) {
    for &happening in news.read() {
        let text = tell(happening, &dungeon, (&clockwork, &works), &inventory);
        let text = match (happening, *last_harm) {
            (Happening::Saw(index), _) => {
                (glass.or(&dungeon).sights.get(index)).map(|it| it.text.clone())
            }
            // A second bite is no news.
            (Happening::Hurt(harm), _) => text.filter(|_| *last_harm != Some(harm)),
            (Happening::Died, Some(harm)) => text.map(|it| format!("{} {it}", of_death(harm))),
            _ => text,
        };
        if let Happening::Hurt(harm) = happening {
            *last_harm = Some(harm);
        }
        if let Some(text) = text {
            headline.show(
                &text,
                matches!(happening, Happening::Rumbled | Happening::Died),
                &visit,
            );
        }
    }
}

fn of_death(harm: Harm) -> &'static str {
    match harm {
        Harm::Fall => "The fall was too far.",
        Harm::Spikes => "The spikes have you.",
        Harm::Bite => "The tadpoles have you.",
        Harm::Blow => "You are struck down.",
        Harm::Crushing => "You are crushed.",
    }
}

fn tell(
    happening: Happening,
    dungeon: &Dungeon,
    (clockwork, works): (&Clockwork, &Works),
    inventory: &DungeonInventory,
) -> Option<String> {
    let line = match happening {
        // Halls are numbered after the rooms, and are not worth a headline.
        Happening::Discovered(room) if room.0 < dungeon.design.layout.rooms.len() => {
            &dungeon.rooms[room.0].title
        }
        Happening::Rumbled if clockwork.is_secret() => "Something enormous stirs in the rock.",
        Happening::Rumbled if clockwork.has_key => "The clock is about to turn the dungeon.",
        Happening::Rumbled => "The dungeon rumbles. Take hold of something.",
        Happening::Turned(Face::PlusX) if clockwork.turns == 1 => {
            "The whole dungeon has turned. Far off, solid rock covers the way out."
        }
        // The HUD shows what is down, and other news matters more.
        Happening::Turned(_) if clockwork.has_key => return None,
        Happening::Undone => "The house unwinds to before your last turn.",
        Happening::NothingToUndo => "There is no turn to take back.",
        Happening::Worked(control) => return Some(wording::of_worked(dungeon, works, control)),
        Happening::Locked => "They lock home, and a gate draws back for good.",
        Happening::WitchesShut => {
            "A cackle, and a clang. With you gone, the witches have shut the sluice."
        }
        Happening::Turned(down) => return Some(format!("Down is now {}.", down.title())),
        Happening::Pulled(Lever::Down) => {
            "Great gears shift. The dungeon will turn on its other axis."
        }
        Happening::Pulled(Lever::Up) => "The gears shift back to the first axis.",
        Happening::Took(index) => {
            let prize = &dungeon.prizes[index].0;
            let is_last = inventory.holds(dungeon) == [true; 2]
                && dungeon.design.layout.quest().contains(&prize.kind);
            return Some(format!(
                "{}{}",
                prize.text,
                if is_last { "\nNow get out." } else { "" }
            ));
        }
        Happening::Boarded(WandererKind::Cage) => "The cage snaps shut, and carries you off.",
        Happening::Boarded(_) => "You are aboard. It will set you down at its next stop.",
        Happening::Hurt(Harm::Bite) => {
            "The tadpoles bite. Keep swimming, and they can't catch you."
        }
        Happening::Died if dungeon.design.layout.temporal => {
            "All goes dark. Time gives you back, as of your last step through it."
        }
        Happening::Died if clockwork.is_secret() => "All goes dark. You wake at the door.",
        Happening::Died => "All goes dark. You wake as the last turn ends.",
        Happening::Discovered(_)
        | Happening::Hurt(_)
        | Happening::Shifted
        | Happening::Saw(_)
        | Happening::Glimpsed
        | Happening::Called
        | Happening::Refused
        | Happening::GateMoved(_) => return None,
    };
    Some(line.to_owned())
}
