//! Which sound each happening makes.

use tumbletide_art::sounds::Effect;
use tumbletide_island::layout::PieceKind;
use tumbletide_rules::{
    dungeon,
    island::{self, Item},
};

pub(super) fn of_island(happening: island::Happening) -> Option<Effect> {
    use island::Happening as News;
    Some(match happening {
        News::CritterHit(_) | News::CritterBeaten(_) => Effect::Blow,
        News::PlayerHit(_) | News::CrewHit(_) => Effect::Hurt,
        News::AttackLanded(_)
        | News::Blasted(_)
        | News::Splashed(_)
        | News::Floundered(_)
        | News::Emerged(_)
        | News::ChallengeFailed(_) => Effect::Thud,
        News::Parried(_) | News::BellRung(_) => Effect::Bell,
        News::Glanced(_) | News::Sparked(..) => Effect::Click,
        News::Dodged(_) | News::Used(..) | News::Boarded(_) => Effect::Swish,
        News::Broke(..) | News::ChoreDone(..) | News::VinesCut(_) => Effect::Splinter,
        News::PickedUp(_, Item::Coin) => Effect::Coin,
        News::PieceDone(_, PieceKind::Gong) => Effect::Gong,
        News::PickedUp(..) | News::CrewJoined(..) | News::MothsBurst(..) | News::PieceDone(..) => {
            Effect::Chime
        }
        News::TabletTaken(_) | News::GuardianGone(_) | News::Found(..) | News::ChallengeWon(_) => {
            Effect::Fanfare
        }
        News::DoorOpened(..) | News::PassageOpened(..) => Effect::Door,
        News::HunterWoke(_)
        | News::Ambushed(..)
        | News::GuardianWoke(_)
        | News::GuardianChanged(..)
        | News::GuardianBeaten(_) => Effect::Roar,
        News::CrewLost(_) => Effect::Lament,
        News::Chirped(_) | News::ActedOut(..) => Effect::Chirp,
        News::PupsFlooded => Effect::Yap,
        News::Joked(..) => Effect::Croak,
        News::Discovered(_)
        | News::Looted(_)
        | News::TideTurned(_)
        | News::Charmed(..)
        | News::Offered => return None,
    })
}

pub(super) fn of_dungeon(happening: dungeon::Happening) -> Option<Effect> {
    use dungeon::Happening as News;
    Some(match happening {
        News::Turned(_) | News::Refused | News::NothingToUndo => Effect::Thud,
        News::Called | News::Worked(_) | News::Glimpsed => Effect::Click,
        News::WitchesShut => Effect::Croak,
        News::Locked => Effect::Gong,
        News::Pulled(_) | News::Boarded(_) | News::GateMoved(_) => Effect::Door,
        News::Shifted | News::Undone | News::Saw(_) => Effect::Chime,
        News::Took(_) => Effect::Fanfare,
        News::Hurt(_) => Effect::Hurt,
        News::Died => Effect::Lament,
        News::Discovered(_) | News::Rumbled => return None,
    })
}
