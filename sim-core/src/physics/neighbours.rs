//! The solids around a character, kept until she walks on or the scene's tree changes.

use super::scene::Tree;
use super::{Aabb, BoundingVolume, Collider, Scene};

/// Metres kept on each side of what was asked for.
const SPARE: f32 = 1.0;

/// It must always be used with one scene.
#[derive(Default)]
pub struct Neighbours {
    /// The area that was searched, and the tree's revision then.
    searched: Option<(Aabb, u64)>,
    slots: Vec<u32>,
}

impl Neighbours {
    /// The very solids that [`Scene::solids_in`] would visit.
    #[inline]
    pub(super) fn within<'a>(
        &'a mut self,
        scene: &'a Scene,
        area: &'a Aabb,
    ) -> impl Iterator<Item = &'a Collider> {
        let revision = scene.revision(Tree::Solids);
        let current = self.searched.filter(|(_, then)| *then == revision);
        if current.is_none_or(|(searched, _)| !searched.contains(area)) {
            // While the tree keeps changing, a wider search would be wasted.
            let searched = area.loosened(if current.is_some() { SPARE } else { 0.0 });
            self.searched = Some((searched, revision));
            self.slots.clear();
            self.slots.extend(scene.tree(Tree::Solids).intersect_aabb(&searched));
        }
        let entries = self.slots.iter().filter_map(|slot| scene.entry(*slot));
        entries.filter(|entry| entry.bounds.intersects(area)).map(|entry| &entry.collider)
    }
}
