//! The key (a referee's description) of the party's room as it now lies: its floor, ceiling and
//! walls, its ways out, and its note.

use bevy::prelude::*;
use bevy_egui::egui::{ComboBox, Grid, Label, Panel, RichText, TextEdit, Ui};
use tumbletide_dungeon::{
    Face, Lever, RoomId, Stance,
    key::{Exit, Thing},
    reachability::Passage,
    verify::{Proof, Season},
};
use tumbletide_tables::capitalised;

use super::{Referee, referee::Table};
use crate::{
    game::ui::{
        theme::{FADED_INK, RED_INK, SEA_INK},
        widgets::faded,
    },
    studio::{Project, Sheet, widgets::section},
};

/// What is slow to work out, kept until the room or the state changes.
#[derive(Default)]
pub(super) struct Entry {
    /// The cache key. The dungeon and its reachability map are identified by their addresses.
    of: Option<([usize; 2], RoomId, Stance)>,
    things: Vec<Thing>,
    inscriptions: Vec<Thing>,
    /// Each exit, with whether it can be passed now and after each turn that may come next.
    exits: Vec<(Exit, Vec<Passage>)>,
}

pub(super) fn show(
    mut sheet: ResMut<Sheet>,
    referee: Res<Referee>,
    mut project: ResMut<Project>,
    mut entry: Local<Entry>,
) {
    let Some((table, showing)) = referee.shown() else {
        return;
    };
    let (project, stance) = (&mut project.dungeon, showing.moment.clockwork.stance);
    let title = |room: RoomId| &*table.dungeon.rooms[room.0].title;
    sheet.column(Panel::right("key"), 330.0, |ui| {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let label = ui.label("The party is in");
            let list = ComboBox::from_id_salt("party")
                .selected_text(title(table.party(project)))
                .height(400.0);
            let list = list.show_ui(ui, |ui| {
                for room in table.rooms() {
                    ui.selectable_value(&mut project.party, room.0, title(room));
                }
            });
            list.response.labelled_by(label.id);
        });
        let room = table.party(project);
        entry.follow(table, room, stance);
        section(ui, "Ways out");
        match referee.blueprint.as_ref().and_then(|it| it.proved()) {
            Some((proof, _)) if table.dungeon.design.layout.has_mechanisms() => {
                entry.show_declared(ui, table, proof, (room, stance.down));
            }
            _ => entry.show_exits(ui, table, stance),
        }
        section(ui, "The room");
        entry.show_faces(ui, table, room, stance);

        let mut text = project.notes.remove(&room.0).unwrap_or_default();
        let label = ui.label(faded("Note"));
        ui.add(
            TextEdit::multiline(&mut text)
                .id_salt(room)
                .desired_rows(2)
                .desired_width(f32::INFINITY),
        )
        .labelled_by(label.id);
        project
            .notes
            .extend((!text.is_empty()).then_some((room.0, text)));
        if !entry.inscriptions.is_empty() {
            section(ui, "To read out");
        }
        for words in &entry.inscriptions {
            ui.add(Label::new(RichText::new(&words.text).small()).wrap());
            ui.add_space(5.0);
        }
    });
}

/// `stance`, and then each stance that the next turn may bring.
fn outlook(table: &Table, stance: Stance) -> Vec<Stance> {
    if table.dungeon.design.layout.temporal {
        return vec![stance];
    }
    let mut stances = vec![stance, stance.next(Lever::Up), stance.next(Lever::Down)];
    stances.dedup();
    stances
}

impl Entry {
    fn follow(&mut self, table: &Table, room: RoomId, stance: Stance) {
        let (dungeon, reachability) = (&*table.dungeon, table.reachability());
        let addresses = [
            std::ptr::from_ref(dungeon).addr(),
            reachability.map_or(0, |reachability| std::ptr::from_ref(reachability).addr()),
        ];
        if self.of.replace((addresses, room, stance)) != self.of {
            let judge = |exit: Exit| {
                let passages = outlook(table, stance)
                    .into_iter()
                    .filter_map(|stance| Some(reachability?.passage(dungeon, stance, room, &exit)))
                    .collect();
                (exit, passages)
            };
            self.inscriptions = dungeon.inscriptions_in(room);
            (self.things, self.exits) = (
                dungeon.things_in(room),
                dungeon.exits_of(room).into_iter().map(judge).collect(),
            );
        }
    }

    /// The ways and the workings of a room that is part of a mechanism.
    fn show_declared(
        &self,
        ui: &mut Ui,
        table: &Table,
        proof: &Proof,
        (room, down): (RoomId, Face),
    ) {
        for (exit, _) in &self.exits {
            let way = exit.to.map(|to| (Season::Down(down), [room, to]));
            let (word, colour) = match way {
                Some(way) if proof.worked.contains(&way) => ("once it is worked", FADED_INK),
                Some(way) if proof.passages.contains(&way) => ("open", SEA_INK),
                None if down == Face::MinusY => ("open", SEA_INK),
                _ => ("not under this floor", RED_INK),
            };
            ui.horizontal(|ui| {
                (
                    ui.small(destination(table, exit)),
                    ui.label(RichText::new(word).small().color(colour)),
                )
            });
        }
        let design = &table.dungeon.design;
        let first = design
            .installation_of(room)
            .map_or(room.0, |it| design.layout.mechanisms[it].first_room);
        let workings = design.workings_at(RoomId(first));
        if !workings.is_empty() {
            section(ui, "How it works");
        }
        for (_, words) in workings {
            ui.add(Label::new(RichText::new(words).small()).wrap());
        }
    }

    fn show_exits(&self, ui: &mut Ui, table: &Table, stance: Stance) {
        Grid::new("ways")
            .spacing([8.0, 1.0])
            .min_row_height(0.0)
            .show(ui, |ui| {
                ui.label(faded("to"));
                ui.label(faded("now"));
                for (word, next) in ["then", "or"].into_iter().zip(&outlook(table, stance)[1..]) {
                    ui.label(faded(format!("{word} {}", next.down)))
                        .on_hover_text("After the next turn, if it makes this down");
                }
                ui.end_row();
                for (exit, passages) in &self.exits {
                    ui.small(destination(table, exit));
                    for passage in passages {
                        let (word, meaning, colour) = match passage {
                            Passage::Open => ("open", "It can be walked, climbed or swum", SEA_INK),
                            Passage::Drop => {
                                ("a drop", "It is open, by a fall that hurts", FADED_INK)
                            }
                            Passage::Worked => {
                                ("not yet", "It is not open as things first lie", FADED_INK)
                            }
                            Passage::FromElsewhere => (
                                "out of reach",
                                "It is open, but can't be reached from most of the room",
                                FADED_INK,
                            ),
                            Passage::Shuttered => {
                                ("shut", "A shutter holds back sand or water", RED_INK)
                            }
                            Passage::Barred => (
                                "barred",
                                "It is blocked, can't be climbed, or is a fall of over 10 m",
                                RED_INK,
                            ),
                        };
                        ui.label(RichText::new(word).small().color(colour))
                            .on_hover_text(meaning);
                    }
                    ui.end_row();
                }
            });
        if table.is_being_mapped() {
            ui.horizontal(|ui| (ui.spinner(), ui.label(faded("Mapping the ways…"))));
        }
    }

    fn show_faces(&self, ui: &mut Ui, table: &Table, room: RoomId, stance: Stance) {
        let rank = |face: &Face| match face.vector().dot(stance.up()) {
            ..-0.5 => (0, "Floor"),
            0.5.. => (1, "Ceiling"),
            _ => (2, "Wall"),
        };
        let mut faces = Face::ALL.to_vec();
        faces.sort_by_key(rank);
        ui.spacing_mut().item_spacing.y = 0.0;
        for face in faces.iter().copied().map(Some).chain([None]) {
            let matter = table
                .dungeon
                .matter_in(room)
                .filter(|_| face == Some(stance.down))
                .map(|material| material.to_string());
            let things = self
                .things
                .iter()
                .filter(|thing| thing.on == face)
                .map(|thing| {
                    let cover = table
                        .reachability()
                        .filter(|_| face.is_some())
                        .and_then(|reachability| reachability.cover(stance, room, thing.at));
                    cover.map_or_else(
                        || thing.text.clone(),
                        |cover| format!("{} (under the {cover})", thing.text),
                    )
                });
            let ways = self
                .exits
                .iter()
                .filter(|(exit, _)| face.is_some_and(|face| exit.faces.contains(&face)));
            let ways = ways.map(|(exit, _)| {
                let edge = if exit.faces.len() > 1 {
                    "at its edge, "
                } else {
                    ""
                };
                format!("{edge}the way to the {}", destination(table, exit))
            });
            let mut all: Vec<_> = matter.chain(things).chain(ways).collect();
            all.dedup();
            let heading = match face {
                Some(face) => format!("{}: {}", rank(&face).1, face.title()),
                None if all.is_empty() => continue,
                None => "Loose or hanging".to_owned(),
            };
            ui.label(RichText::new(heading).color(SEA_INK));
            ui.add(
                Label::new(
                    RichText::new(if all.is_empty() {
                        "Bare.".to_owned()
                    } else {
                        capitalised(&all.join("; ")) + "."
                    })
                    .small(),
                )
                .wrap(),
            );
            ui.add_space(5.0);
        }
    }
}

fn destination<'a>(table: &'a Table, exit: &Exit) -> &'a str {
    exit.to
        .map_or("outside", |room| &table.dungeon.rooms[room.0].title)
}
