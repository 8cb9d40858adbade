//! The content files: built into the program, and overridden one by one from a folder.

use std::{collections::BTreeMap, io, path::Path};

use include_dir::{Dir, include_dir};
use tumbletide_base::files::{
    BinaryFile, Faults, Name, SizeLimit, TextFile, UnknownName, has_extension, store,
};
use tumbletide_tables::Tables;

static BUILT_IN: [(&str, Dir); 15] = [
    ("challenges", include_dir!("$CARGO_MANIFEST_DIR/challenges")),
    ("changes", include_dir!("$CARGO_MANIFEST_DIR/changes")),
    ("critters", include_dir!("$CARGO_MANIFEST_DIR/critters")),
    ("dungeons", include_dir!("$CARGO_MANIFEST_DIR/dungeons")),
    ("landmarks", include_dir!("$CARGO_MANIFEST_DIR/landmarks")),
    ("mechanisms", include_dir!("$CARGO_MANIFEST_DIR/mechanisms")),
    ("patterns", include_dir!("$CARGO_MANIFEST_DIR/patterns")),
    ("prefabs", include_dir!("$CARGO_MANIFEST_DIR/prefabs")),
    ("rooms", include_dir!("$CARGO_MANIFEST_DIR/rooms")),
    ("settings", include_dir!("$CARGO_MANIFEST_DIR/settings")),
    ("specials", include_dir!("$CARGO_MANIFEST_DIR/specials")),
    ("specs", include_dir!("$CARGO_MANIFEST_DIR/specs")),
    ("tables", include_dir!("$CARGO_MANIFEST_DIR/tables")),
    ("upgrades", include_dir!("$CARGO_MANIFEST_DIR/upgrades")),
    ("zones", include_dir!("$CARGO_MANIFEST_DIR/zones")),
];

const MOST_MODELS: usize = 256;

/// Every asset, by its folder and its name.
#[derive(Clone)]
pub struct Assets {
    texts: BTreeMap<&'static str, BTreeMap<Name, TextFile>>,
    /// No model is built in, since the game's own models are made in code.
    models: BTreeMap<Name, BinaryFile>,
}

#[derive(Debug, thiserror::Error)]
enum FolderError {
    #[error("can't be read as a folder of assets: {0}")]
    Io(io::Error),
    #[error("holds no assets; they belong in subfolders, such as prefabs/my-room.toml")]
    Empty,
    #[error("has the wrong ending for an asset of its folder")]
    Ending,
    #[error("holds more than the limit of {MOST_MODELS} models")]
    TooManyModels,
}

impl Assets {
    pub const MODELS: &str = "models";
    pub const TABLES: &str = "tables";
    pub const SPECS: &str = "specs";

    pub fn built_in() -> Self {
        let folders = BUILT_IN.iter().map(|&(name, ref folder)| {
            let files = folder.files().filter_map(|file| {
                let shown = format!("assets/{name}/{}", file.path().display());
                let text = TextFile::decode(&shown, file.contents().to_vec());
                Some((asset_name(name, file.path())?, text.ok()?))
            });
            (name, files.collect())
        });
        Self {
            texts: folders.collect(),
            models: BTreeMap::new(),
        }
    }

    /// The built-in assets, with each file under `root` replacing or joining them.
    pub fn overridden_from(root: &Path) -> Result<Self, Faults> {
        let mut assets = Self::built_in();
        let mut faults = Faults::default();
        let mut found_any = false;
        for folder in list(root)?.iter().filter(|path| store::is_folder(path)) {
            let folder_name = Name::new(&folder.file_name().unwrap_or_default().to_string_lossy());
            // An unknown folder of text files is probably the user's notes, unless its name is a
            // misspelling of an asset folder's.
            let meant = UnknownName::meant(folder_name.as_str(), Self::folder_names());
            let name_of = |path: &Path| asset_name(meant.unwrap_or_default(), path);
            let mut paths = list(folder)?;
            paths.retain(|path| name_of(path).is_some());
            found_any |= !paths.is_empty();
            if folder_name.as_str() == Self::MODELS {
                if paths.len() > MOST_MODELS {
                    return Err(Faults::one(
                        &folder.display().to_string(),
                        None,
                        FolderError::TooManyModels,
                    ));
                }
                assets.models.extend(paths.iter().filter_map(|path| {
                    name_of(path).zip(faults.absorb(BinaryFile::read(path, SizeLimit::MODEL)))
                }));
            } else if let Some(files) = assets.texts.get_mut(folder_name.as_str()) {
                let limit = match meant {
                    Some(Self::TABLES) => SizeLimit::TABLES,
                    _ => SizeLimit::EDITED,
                };
                files.extend(paths.iter().filter_map(|path| {
                    name_of(path).zip(faults.absorb(TextFile::read(path, limit)))
                }));
            } else if !paths.is_empty() {
                let unknown =
                    UnknownName::new("asset folder", folder_name.as_str(), Self::folder_names());
                faults.add(Faults::one(&folder.display().to_string(), None, unknown));
            }
        }
        if !found_any {
            faults.add(Faults::one(
                &root.display().to_string(),
                None,
                FolderError::Empty,
            ));
        }
        faults.or(assets)
    }

    /// `path` is a folder and a file's name, as in `prefabs/my-room.toml`.
    pub fn add(&mut self, path: &str, text: &str) -> Result<(), Faults> {
        let (folder, _) = path.split_once(['/', '\\']).unwrap_or_default();
        let unknown = UnknownName::new("asset folder", folder, self.texts.keys().copied());
        let files = (self.texts.get_mut(folder)).ok_or_else(|| Faults::one(path, None, unknown))?;
        let name = asset_name(folder, Path::new(&path[folder.len() + 1..]));
        let name = name.ok_or_else(|| Faults::one(path, None, FolderError::Ending))?;
        files.insert(name, TextFile::decode(path, text.into())?);
        Ok(())
    }

    /// Every file of the folder `tables`, read as one set.
    pub fn tables(&self) -> Result<Tables, Faults> {
        let files = self.folder(Self::TABLES).map(|(_, file)| file.clone());
        Tables::of_files(&files.collect::<Vec<_>>())
    }

    pub fn models(&self) -> impl Iterator<Item = (&Name, &BinaryFile)> {
        self.models.iter()
    }

    fn folder_names<'a>() -> impl Iterator<Item = &'a str> {
        BUILT_IN.iter().map(|&(name, _)| name).chain([Self::MODELS])
    }

    /// The files of one folder, in the order of their names.
    pub fn folder(&self, folder: &str) -> impl Iterator<Item = (&Name, &TextFile)> {
        self.texts.get(folder).into_iter().flatten()
    }
}

fn list(folder: &Path) -> Result<Vec<std::path::PathBuf>, Faults> {
    let mut paths = store::list(folder).map_err(|error| {
        Faults::one(&folder.display().to_string(), None, FolderError::Io(error))
    })?;
    paths.sort();
    Ok(paths)
}

/// Editors leave hidden files beside the ones that they have open, and those are not assets.
fn asset_name(folder: &str, path: &Path) -> Option<Name> {
    // A file of tables keeps its extension in its name, since two may differ only in that.
    let (endings, name): (&[_], _) = match folder {
        Assets::TABLES => (&["txt", "csv", "tsv"], path.file_name()?),
        Assets::MODELS => (&["glb"], path.file_stem()?),
        Assets::SPECS => (&["txt"], path.file_stem()?),
        _ => (&["toml"], path.file_stem()?),
    };
    let name = name.to_string_lossy();
    let is_asset = endings.iter().any(|ending| has_extension(path, ending));
    (is_asset && !name.starts_with('.')).then(|| Name::new(&name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_own_tables_have_no_fault_and_no_warning() {
        let findings = Assets::built_in().tables().unwrap().lint();
        assert_eq!(
            [findings.faults, findings.warnings].map(|faults| faults.to_string()),
            ["", ""]
        );
    }

    #[test]
    fn every_folder_is_built_in() {
        let on_disk = list(env!("CARGO_MANIFEST_DIR").as_ref()).unwrap();
        let folders = on_disk.iter().filter(|path| path.is_dir());
        let names: Vec<_> = folders.filter_map(|path| path.file_name()).collect();
        assert_eq!(names, BUILT_IN.each_ref().map(|(name, _)| *name));
    }
}
