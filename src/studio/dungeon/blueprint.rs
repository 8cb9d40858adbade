//! The open dungeon's design, and the proof that it is fair. Both are quick enough to be remade
//! while a slider is dragged.

use std::{path::PathBuf, sync::Arc};

use tumbletide_assets::Assets;
use tumbletide_base::{
    files::{SizeLimit, TextFile},
    seed::Seed,
};
use tumbletide_dungeon::{
    Design, Settings,
    generate::{Brief, Kit},
    metrics::Measures,
    verify::{Breach, Proof, prove},
};

use crate::studio::dungeon::DungeonProject;

/// All that decides a design.
#[derive(Clone)]
pub(super) struct Source {
    file: Option<PathBuf>,
    text: Option<Arc<str>>,
    order: Option<(Seed, Brief)>,
    assets: Arc<Assets>,
}

pub(super) struct Blueprint {
    pub design: Design,
    /// The proof, or why it failed. A dungeon that declares nothing has neither, and gets
    /// only a reachability map.
    pub verdict: Option<Result<(Proof, Measures), Vec<Breach>>>,
}

/// Caches the generator's `Kit` for the assets that were last used.
#[derive(Default)]
pub(super) struct Kits(Option<(Arc<Assets>, Arc<Kit>)>);

impl Source {
    pub fn of(project: &DungeonProject, assets: &Arc<Assets>) -> Self {
        Self {
            file: project.file.clone(),
            text: project.text.clone(),
            order: project.order(),
            assets: assets.clone(),
        }
    }

    pub fn read(&self, kits: &mut Kits) -> Result<Blueprint, Box<dyn std::error::Error>> {
        let design = match (&self.file, self.order) {
            (Some(path), _) => {
                let file = match &self.text {
                    Some(text) => {
                        TextFile::decode(&path.display().to_string(), text.as_bytes().into())
                    }
                    None => TextFile::read(path, SizeLimit::RECORD),
                };
                Design::read(&file?, &self.assets)?
            }
            (None, Some((seed, brief))) => kits
                .of(&self.assets)?
                .generate(seed, Settings::asking(brief))?,
            (None, None) => Design::read(Design::alchemist_file(&self.assets), &self.assets)?,
        };
        let measured = |proof| {
            let measures = Measures::of(&design, &proof);
            (proof, measures)
        };
        let verdict = design
            .layout
            .is_declared()
            .then(|| prove(&design).map(measured));
        Ok(Blueprint { design, verdict })
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.file == other.file
            && self.text == other.text
            && self.order == other.order
            && Arc::ptr_eq(&self.assets, &other.assets)
    }
}

impl Blueprint {
    pub fn proved(&self) -> Option<&(Proof, Measures)> {
        self.verdict.as_ref()?.as_ref().ok()
    }
}

impl Kits {
    pub fn of(&mut self, assets: &Arc<Assets>) -> Result<Arc<Kit>, tumbletide_base::files::Faults> {
        match &self.0 {
            Some((known, kit)) if Arc::ptr_eq(known, assets) => Ok(kit.clone()),
            _ => Ok(self
                .0
                .insert((assets.clone(), Kit::load(assets)?.into()))
                .1
                .clone()),
        }
    }
}
