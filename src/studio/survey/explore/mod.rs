//! The explore tab: variations of the sketch, a gallery over two metrics, and two settings at once.

mod gallery;
mod interplay;
mod variations;

use bevy::prelude::*;
use bevy_egui::egui::CentralPanel;
use tumbletide_base::files::named_enum;

use super::Basis;
use crate::{
    game::Unready,
    studio::{
        Job, Library, Pane, Panels, Project, Sheet, Tab, island::Made, job::JobSender,
        widgets::warning,
    },
};

named_enum! {
    #[derive(Default)]
    enum View as "view" {
        #[default]
        Variations = "Variations",
        Gallery = "Gallery",
        Interplay = "Two settings",
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Explorer>();
    app.add_systems(
        Panels,
        show.run_if(resource_equals(Tab::Explore))
            .in_set(Pane::Middle),
    );
}

#[derive(Resource, Default)]
struct Explorer {
    view: View,
    variations: variations::Variations,
    gallery: gallery::GalleryView,
    interplay: interplay::Interplay,
}

/// The answer to a question that takes a while, which is asked again whenever it changes.
struct Answer<Question, Found> {
    asked: Option<Question>,
    job: Job<Found>,
    found: Option<Found>,
}

impl<Question, Found> Default for Answer<Question, Found> {
    fn default() -> Self {
        Self {
            asked: None,
            job: default(),
            found: None,
        }
    }
}

impl<Question: Clone + PartialEq + Send + 'static, Found: Send + 'static> Answer<Question, Found> {
    fn follow(
        &mut self,
        question: Question,
        work: impl AsyncFnOnce(Question, &JobSender<Found>) -> Option<()> + Send + 'static,
    ) {
        if self.asked.as_ref() != Some(&question) {
            (self.asked, self.found) = (Some(question.clone()), None);
            self.job
                .start(async move |post| _ = work(question, post).await);
        }
        self.found = self.job.take().or(self.found.take());
    }
}

fn show(
    (mut sheet, mut explorer, mut unready): (ResMut<Sheet>, ResMut<Explorer>, ResMut<Unready>),
    (mut project, mut tab): (ResMut<Project>, ResMut<Tab>),
    (library, made): (Res<Library>, Res<Made>),
) {
    let basis = Basis::of(&project, &library);
    CentralPanel::default_margins().show(&mut sheet, |ui| {
        ui.horizontal(|ui| {
            for &view in View::ALL {
                ui.selectable_value(&mut explorer.view, view, view.name());
            }
            made.conflict()
                .into_iter()
                .for_each(|it| _ = ui.label(warning(it)));
        });
        ui.separator();
        let Explorer {
            view,
            variations,
            gallery,
            interplay,
        } = &mut *explorer;
        let chosen = match view {
            View::Variations => variations.show(ui, basis, &mut project),
            View::Gallery => gallery.show(ui, basis, &project),
            View::Interplay => {
                interplay.show(ui, basis, &mut project, &made);
                None
            }
        };
        if let Some(config) = chosen {
            project.adopt(config);
            *tab = Tab::Island;
        }
        unready.0 |= variations.is_busy() && *view == View::Variations
            || gallery.is_busy() && *view == View::Gallery
            || interplay.is_busy() && *view == View::Interplay;
    });
}
