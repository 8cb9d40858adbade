//! Turns asset files into content, and reports every fault that they have.

use std::{collections::BTreeSet, sync::Arc};

use toml::Spanned;
use tumbletide_assets::Assets;
use tumbletide_base::files::{Faults, Name, TextFile, UnknownName, has_any};

use super::{
    Content, Difficulty, Folder, Habitat, Lore, ModelName, PrefabEntry, Special, Species, Upgrade,
    Zone, ZoneFile,
    landmark::read_landmark,
    pattern::read_pattern,
    room_file::{PrefabFile, read_challenge, read_prefab, read_special},
    zone::OwnZone,
};
use crate::{
    hexes::Sides,
    layout::{Interior, Layout, Template},
    settings::{Changes, Config, Inputs},
};

const DEFAULTS: &str = "defaults";

#[derive(Debug, thiserror::Error)]
enum ContentError {
    #[error("holds no keys, so it is neither an asset nor a config that changes anything")]
    Empty,
    #[error(
        "this new zone has no `{0}`, so it needs `like`, a built-in zone to take the rest from{1}"
    )]
    PartOfZone(&'static str, String),
    #[error("a new zone's name must be of letters, digits and hyphens, and no built-in zone's")]
    ZoneName,
    #[error(
        "no prefab that is used in every zone, with a `weight` above 0 and no `most`, has the pattern {0}"
    )]
    PatternUnstocked(Sides),
    #[error("`critters` needs one with `from_danger = 0`, to live near the dock")]
    NoCritterNearDock,
}

impl Content {
    pub fn load(assets: &Assets) -> Result<Self, Faults> {
        let mut content = Self::default();
        let files = Folder::ALL.iter().flat_map(|&folder| {
            (assets.folder(folder.name())).map(move |(name, file)| (folder, name, file))
        });
        let mut faults = Faults::default();
        for (name, file) in assets.models() {
            faults.absorb(
                ModelName::new(name.as_str()).map_err(|error| Faults::one(&file.name, None, error)),
            );
            content
                .definitions
                .insert(Folder::Models, name, Arc::default());
        }
        faults.absorb(content.add_files(files));
        faults.absorb(content.check_stock());
        // Zones are looked up only if all has loaded, since a faulty zone would seem to be unknown.
        if faults.is_empty() {
            for &folder in Folder::ALL {
                for (name, file) in assets.folder(folder.name()) {
                    faults.absorb(content.check_homes(content.homes(folder, name), file));
                }
            }
        }
        content.lore = faults.absorb(Lore::load(assets)).unwrap_or_default();
        let specs = assets.folder(Assets::SPECS);
        content.specs = specs
            .map(|(name, file)| (name.clone(), file.clone()))
            .collect();
        faults.or(content)
    }

    /// Checks that every pattern of open sides has a prefab, as new islands need. A record's own
    /// prefabs may have replaced the last one of a pattern.
    pub fn check_stock(&self) -> Result<(), Faults> {
        let mut faults = Faults::default();
        let is_stocked = |pattern: Sides| {
            (self.prefabs.values())
                .filter(|prefab| {
                    prefab.zones.is_empty() && prefab.most.is_none() && prefab.weight > 0.0
                })
                .any(|prefab| prefab.rotations(pattern).next().is_some())
        };
        for pattern in Sides::patterns().filter(|&pattern| !is_stocked(pattern)) {
            faults.add(Faults::one(
                "prefabs",
                None,
                ContentError::PatternUnstocked(pattern),
            ));
        }
        faults.or(())
    }

    /// Each file replaces any earlier one of its name. Files must come in the order of `Folder`.
    pub(super) fn add_files<'a>(
        &mut self,
        files: impl Iterator<Item = (Folder, &'a Name, &'a TextFile)>,
    ) -> Result<(), Faults> {
        let (mut faults, mut own_zones) = (Faults::default(), Vec::new());
        for (folder, name, file) in files {
            let Some(keys) = faults.absorb(file.parse_toml::<toml::Table>()) else {
                continue;
            };
            faults.absorb(self.check_models_in(file));
            faults.absorb(match folder {
                Folder::Models => Ok(()),
                Folder::Prefabs => read_prefab(file).map(|prefab| {
                    let entry = self.add_room(name, prefab);
                    self.prefabs.insert(name.clone(), entry);
                }),
                Folder::Challenges => read_challenge(file).map(|challenge| {
                    let entry = self.add_room(name, challenge);
                    self.challenges.insert(name.clone(), entry);
                }),
                Folder::Landmarks => self.add_landmark(name, file),
                Folder::Patterns => {
                    read_pattern(file).map(|it| _ = self.patterns.insert(name.clone(), it))
                }
                Folder::Specials => self.add_special(name, file),
                Folder::Critters => self.add_species(name, file),
                // Such a zone is read last, after the zone that it is `like`.
                Folder::Zones if has_any(&keys, &["like"]) => {
                    own_zones.push((name, file));
                    Ok(())
                }
                Folder::Zones => self.add_zone(name, file, &keys),
                Folder::Settings => self.add_settings(name, file),
                Folder::Upgrades => {
                    Upgrade::read(file).map(|it| _ = self.upgrades.insert(name.clone(), it.into()))
                }
            });
            self.definitions.insert(folder, name, keys.into());
        }
        for (name, file) in own_zones {
            faults.absorb(self.add_own_zone(name, file));
        }
        self.fit_specials_to_prefabs();
        faults.or(())
    }

    /// A set piece is proved for one rotation of each pattern of open sides, but a prefab may be
    /// drawn in another. This proves the piece within those walls too, where it is sound, so that
    /// it can turn with the prefab.
    fn fit_specials_to_prefabs(&mut self) {
        let drawn: BTreeSet<_> = self.prefabs.values().filter_map(|it| it.open).collect();
        for special in self.specials.values_mut() {
            let interior = &self.templates[special.template as usize].interior;
            for &open in &drawn {
                let is_sound = || Layout::bake(open, interior.clone()).flaws().is_empty();
                if !special.proved.contains(&open) && is_sound() {
                    special.proved.push(open);
                }
            }
        }
    }

    /// Checks one TOML file of any kind, and says which kind its keys show it to be.
    pub fn check_file(&self, file: &TextFile, keys: &toml::Table) -> Result<&'static str, Faults> {
        self.check_models_in(file)?;
        if keys.is_empty() {
            Err(file.fault(ContentError::Empty))
        } else if has_any(keys, &["upgrade", "says"]) {
            Upgrade::read(file).map(|_| "upgrade")
        } else if has_any(keys, &["special"]) {
            (self.check_homes(&[read_special(file)?.0.zone], file)).map(|()| "special room")
        } else if has_any(keys, &["landmark"]) {
            (self.check_homes(&[read_landmark(file)?.0.zone], file)).map(|()| "landmark")
        } else if has_any(keys, &["challenge"]) {
            (self.check_homes(&read_challenge(file)?.zones, file)).map(|()| "challenge")
        } else if has_any(keys, &["open", "spawns", "obstacles"]) {
            (self.check_homes(&read_prefab(file)?.zones, file)).map(|()| "prefab")
        } else if has_any(keys, &["at", "about"]) {
            read_pattern(file).map(|_| "route pattern")
        } else if has_any(keys, &["like"]) {
            self.read_own_zone(file).map(|_| "zone")
        } else if has_any(keys, &["palette", "light", "ground"]) {
            self.read_zone(file).map(|_| "zone")
        } else if has_any(keys, &["body", "attack"]) {
            file.parse_toml::<Species>().map(|_| "critter")
        } else {
            let inputs = Inputs::resolve(&Config::parse(file, self)?, self);
            inputs.map(|_| "config").map_err(|error| error.blame(file))
        }
    }

    fn add_template(&mut self, drawn: Sides, interior: Interior) -> u32 {
        self.templates.push(Template::new(drawn, interior).into());
        self.templates.len() as u32 - 1
    }

    fn add_room(&mut self, name: &Name, file: PrefabFile) -> PrefabEntry {
        let template = self.add_template(file.open.unwrap_or(Sides::ALL), file.interior);
        let added = &self.templates[template as usize];
        let mut obstacles = added.interior.obstacles.iter();
        PrefabEntry {
            name: name.clone(),
            open: file.open,
            zones: file.zones,
            weight: file.weight,
            most: file.most,
            has_pool: obstacles.any(|obstacle| obstacle.kind.is_pond() && obstacle.part == 0),
            has_underfoot: !added.interior.underfoot.is_empty(),
            challenge: added.interior.challenge.as_ref().map(|it| it.kind),
            parts: added.parts(),
            template,
        }
    }

    fn add_special(&mut self, name: &Name, file: &TextFile) -> Result<(), Faults> {
        let (piece, interior) = read_special(file)?;
        let special = Special {
            piece,
            template: self.add_template(Sides::default(), interior),
            proved: Sides::patterns().collect(),
        };
        self.specials.insert(name.clone(), special);
        Ok(())
    }

    fn add_landmark(&mut self, name: &Name, file: &TextFile) -> Result<(), Faults> {
        let (mut landmark, interiors) = read_landmark(file)?;
        landmark.first_template = self.templates.len() as u32;
        for interior in interiors {
            self.add_template(Sides::ALL, interior);
        }
        self.landmarks.insert(name.clone(), landmark);
        Ok(())
    }

    fn add_species(&mut self, name: &Name, file: &TextFile) -> Result<(), Faults> {
        self.species
            .insert(name.clone(), Arc::new(file.parse_toml()?));
        Ok(())
    }

    /// The zones that a loaded file says it belongs to.
    fn homes(&self, folder: Folder, name: &Name) -> &[Spanned<Name>] {
        match folder {
            Folder::Prefabs => &self.prefabs[name].zones,
            Folder::Challenges => &self.challenges[name].zones,
            Folder::Specials => std::slice::from_ref(&self.specials[name].piece.zone),
            Folder::Landmarks => std::slice::from_ref(&self.landmarks[name].zone),
            _ => &[],
        }
    }

    fn check_homes(&self, homes: &[Spanned<Name>], file: &TextFile) -> Result<(), Faults> {
        homes.iter().try_for_each(|home| {
            (self.zone(home.get_ref()).map(drop)).map_err(|error| file.fault_at(home.span(), error))
        })
    }

    /// For a file with no `like`. A new zone then has the first zone's words and music.
    fn add_zone(&mut self, name: &Name, file: &TextFile, keys: &toml::Table) -> Result<(), Faults> {
        let built_in = Zone::parse(name.as_str()).ok();
        if built_in.is_none() {
            check_new_zones_name(name, file)?;
            if let Some(missing) = Habitat::KEYS
                .into_iter()
                .find(|&key| !keys.contains_key(key))
            {
                let meant =
                    UnknownName::meant(name.as_str(), Zone::ALL.iter().map(|zone| zone.name()));
                let advice =
                    meant.map(|meant| format!("; to replace `{meant}`, give the file that name"));
                return Err(file.fault(ContentError::PartOfZone(
                    missing,
                    advice.unwrap_or_default(),
                )));
            }
        }
        let (habitat, changes) = self.read_zone(file)?;
        let (base, like) = (built_in.unwrap_or(Zone::Jungle), None);
        self.zones.insert(
            name.clone(),
            ZoneFile {
                base,
                like,
                habitat,
                changes,
            },
        );
        Ok(())
    }

    fn read_zone(&self, file: &TextFile) -> Result<(Habitat, Changes), Faults> {
        self.check_zone(file, file.parse_toml()?)
    }

    fn add_own_zone(&mut self, name: &Name, file: &TextFile) -> Result<(), Faults> {
        check_new_zones_name(name, file)?;
        self.zones
            .extend(self.read_own_zone(file)?.map(|zone| (name.clone(), zone)));
        Ok(())
    }

    /// Gives `None` if the zone that this one is `like` failed to load.
    fn read_own_zone(&self, file: &TextFile) -> Result<Option<ZoneFile>, Faults> {
        let own: OwnZone = file.parse_toml()?;
        let (base, Some(like)) = (own.like, self.zones.get(own.like.name())) else {
            return Ok(None);
        };
        let (habitat, changes) = self.check_zone(file, own.over(like.habitat.clone()))?;
        Ok(Some(ZoneFile {
            base,
            like: Some(base),
            habitat,
            changes,
        }))
    }

    fn check_zone(&self, file: &TextFile, habitat: Habitat) -> Result<(Habitat, Changes), Faults> {
        let mut faults = Faults::default();
        let residents = habitat.critters.iter().map(|resident| &resident.kind);
        for kind in residents.chain([&habitat.guardian]) {
            faults.absorb(
                self.species(kind.get_ref())
                    .map_err(|error| file.fault_at(kind.span(), error)),
            );
        }
        if habitat
            .critters
            .iter()
            .all(|resident| resident.from_danger.0 > 0.0)
        {
            faults.add(file.fault(ContentError::NoCritterNearDock));
        }
        let changes = faults.absorb(Changes::parse(file, &habitat.settings));
        faults.or((habitat, changes.unwrap_or_default()))
    }

    /// Reads the defaults, or a difficulty's changes to them.
    fn add_settings(&mut self, name: &Name, file: &TextFile) -> Result<(), Faults> {
        let changes = Changes::parse(file, &file.parse_toml()?)?;
        let mut faults = Faults::default();
        if name.as_str() == DEFAULTS {
            self.defaults = changes.over(built_in_defaults());
        } else if let Ok(difficulty) = Difficulty::parse(name.as_str()) {
            self.difficulties.insert(difficulty, changes);
        } else {
            let known = Difficulty::ALL
                .iter()
                .map(|difficulty| difficulty.name())
                .chain([DEFAULTS]);
            faults.add(file.fault(UnknownName::new("settings file", name.as_str(), known)));
        }
        faults.or(())
    }
}

/// A user's own defaults may be from a release that had fewer settings.
fn built_in_defaults() -> Changes {
    let assets = Assets::built_in();
    let mut files = assets.folder(Folder::Settings.name());
    let file = files.find(|(name, _)| name.as_str() == DEFAULTS);
    let parsed = file.and_then(|(_, file)| Changes::parse(file, &file.parse_toml().ok()?).ok());
    parsed.expect("the tests load the built-in assets")
}

fn check_new_zones_name(name: &Name, file: &TextFile) -> Result<(), Faults> {
    let is_free = name.is_plain() && Zone::parse(name.as_str()).is_err();
    is_free
        .then_some(())
        .ok_or_else(|| file.fault(ContentError::ZoneName))
}
