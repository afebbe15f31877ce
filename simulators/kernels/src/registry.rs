use arithmetic::Refusal;

use crate::Kernel;

/// What a user may choose besides the kernel's id.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// For an optimal prime field, M = u·2^k + 1.
    pub u: Option<u16>,
}

type Generator = Box<dyn Fn(Options) -> Kernel>;

/// A kernel that has not been generated yet.
pub struct Recipe {
    /// `TARGET/FIELD/OPERATION/VARIANT`.
    pub id: String,
    /// The variant's name, for a menu.
    pub name: &'static str,
    pub summary: &'static str,
    generate: Generator,
}

impl Recipe {
    pub fn new(
        id: String,
        name: &'static str,
        summary: &'static str,
        generate: impl Fn(Options) -> Kernel + 'static,
    ) -> Self {
        Self { id, name, summary, generate: Box::new(generate) }
    }

    pub fn build(&self, options: Options) -> Kernel {
        Kernel { id: self.id.clone(), summary: self.summary.into(), ..(self.generate)(options) }
    }
}

pub fn recipes() -> Vec<Recipe> {
    [crate::avr::recipes(), crate::msp430x::recipes()].into_iter().flatten().collect()
}

/// A wrong id is answered with the choices for its first wrong part.
pub fn find(id: &str) -> Result<Recipe, Refusal> {
    let wanted = id.trim().to_lowercase();
    let mut recipes = recipes();
    let mut parts = wanted.split('/');
    for (index, kind) in ["targets", "fields", "operations", "variants"].into_iter().enumerate() {
        let part_of = |recipe: &Recipe| recipe.id.split('/').nth(index).unwrap_or_default().to_owned();
        let part = parts.next().unwrap_or_default();
        let mut choices: Vec<String> = recipes.iter().map(part_of).collect();
        recipes.retain(|recipe| part_of(recipe) == part);
        if recipes.is_empty() {
            choices.sort();
            choices.dedup();
            let message = format!(
                "There is no kernel \"{id}\". An id is TARGET/FIELD/OPERATION/VARIANT; the {kind} here are {}.",
                choices.join(", ")
            );
            return Err(Refusal::new("kernel", message));
        }
    }
    let found = recipes.pop().filter(|_| parts.next().is_none());
    found.ok_or_else(|| Refusal::new("kernel", format!("There is no kernel \"{id}\". An id has four parts.")))
}
