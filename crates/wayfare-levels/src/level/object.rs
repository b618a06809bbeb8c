//! What a designer has placed in a level, for the game's own use.

use std::collections::BTreeMap;
use std::sync::Arc;

use wayfare::Rect;

use crate::Value;
use crate::drawing::{Layer, Thing};

/// A Tiled object or an LDtk entity, from [`Level::objects`](crate::Level::objects).
///
/// ```
/// use wayfare::platformer::Material;
/// use wayfare_levels::{Document, Rules, Value};
///
/// let map = r#"<map width="4" height="2" tilewidth="8" tileheight="8"><objectgroup>
///   <object type="Gate" x="16" y="0" width="4" height="16">
///     <properties><property name="locked" type="bool" value="true"/></properties>
///   </object>
/// </objectgroup></map>"#;
/// let level = Document::from_text(map)?.level(None, Some(&Rules::default()))?;
/// let gate = level.objects().iter().find(|object| object.class() == "Gate").unwrap();
/// assert_eq!(gate.property("locked"), Some(&Value::Bool(true)));
/// let shut = level.terrain()?.add_rect(gate.rect(), Material::Solid)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Object {
    pub(crate) thing: Thing,
    /// Its layer, with nothing on it.
    pub(crate) layer: Arc<Layer>,
    pub(crate) rect: Rect,
}

impl Object {
    /// Its name, which may be empty. An entity's is its identifier.
    pub fn name(&self) -> &str {
        &self.thing.label.name
    }

    /// Its class or type, which may be empty. An entity's is its identifier.
    pub fn class(&self) -> &str {
        self.thing.class()
    }

    /// The name of its layer.
    pub fn layer(&self) -> &str {
        &self.layer.name
    }

    /// The box round it, in pixels from the level's top left.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// A property or field, its own or inherited, as a rule would see it.
    pub fn property(&self, name: &str) -> Option<&Value> {
        self.thing.property(&self.layer, name)
    }

    /// All of them, by name.
    pub fn properties(&self) -> BTreeMap<&str, &Value> {
        let mut all = BTreeMap::new();
        for (name, value) in self
            .thing
            .properties(&self.layer)
            .flat_map(|list| list.iter())
        {
            all.entry(name).or_insert(value);
        }
        all
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), self.class(), self.layer()) == (other.name(), other.class(), other.layer())
            && (self.rect, self.properties()) == (other.rect, other.properties())
    }
}
