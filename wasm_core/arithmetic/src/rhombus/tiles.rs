//! Level of detail: merges dots into square tiles, so that any rhombus is quick to draw.

use super::{Dot, DotGroup, Rhombus, RhombusPanel};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The most tiles along one side of the part in view.
const TILES_PER_SIDE: usize = 48;

/// The part of one panel that a zoomed figure shows: `i..=i_end` by `j..=j_end`.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Viewport {
    pub i: usize,
    pub i_end: usize,
    pub j: usize,
    pub j_end: usize,
    /// How many words fit across the figure, which decides the detail.
    pub span: usize,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RhombusView {
    pub panels: Vec<RhombusPanel>,
    pub groups: Vec<DotGroup>,
    /// Each tile stands for up to `cell` × `cell` dots.
    pub cell: usize,
    /// In the order of their first steps.
    pub tiles: Vec<Tile>,
}

/// The dots of one cell. It takes after the first of them.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Tile {
    pub panel: u8,
    pub group: u8,
    pub i: usize,
    pub j: usize,
    pub first: u32,
    pub last: u32,
    pub phase: u16,
    pub block: u16,
    pub line: u8,
    /// The dot before it, in its panel and phase, is the previous tile of this panel.
    pub follows: bool,
}

impl Rhombus {
    /// `viewports` holds one entry a panel, or is empty for the whole figure.
    pub fn view(&self, viewports: &[Viewport]) -> RhombusView {
        let longest = self.panels.iter().map(|panel| panel.i.len.max(panel.j.len)).max().unwrap_or(1);
        let whole = Viewport { i: 0, i_end: longest + longest / 2, j: 0, j_end: longest, span: longest };
        let viewport = |panel: usize| viewports.get(panel).copied().unwrap_or(whole);
        let cell = viewport(0).span.clamp(1, longest.max(1)).div_ceil(TILES_PER_SIDE).next_power_of_two();

        let mut grids: Vec<Grid> =
            (0..self.panels.len()).map(|panel| Grid::new(viewport(panel), whole, cell)).collect();
        let mut tiles = Vec::new();
        for dot in &self.dots {
            grids[usize::from(dot.panel)].place(dot, &mut tiles);
        }
        RhombusView { panels: self.panels.clone(), groups: self.groups.clone(), cell, tiles }
    }
}

/// Which tile each cell of one panel has become.
struct Grid {
    cell: usize,
    rows: std::ops::Range<usize>,
    columns: std::ops::Range<usize>,
    tile_at: Vec<Option<u32>>,
    /// The phase of the panel's latest dot, if that dot became a tile of its own.
    open_phase: Option<u16>,
}

impl Grid {
    fn new(wanted: Viewport, whole: Viewport, cell: usize) -> Self {
        let rows = wanted.i / cell..wanted.i_end.min(whole.i_end) / cell + 1;
        let columns = wanted.j / cell..wanted.j_end.min(whole.j_end) / cell + 1;
        Self { cell, tile_at: vec![None; rows.len() * columns.len()], rows, columns, open_phase: None }
    }

    fn place(&mut self, dot: &Dot, tiles: &mut Vec<Tile>) {
        let cell = self.cell;
        let covered = |start: u16, more: u16, shown: &std::ops::Range<usize>| {
            (usize::from(start) / cell).max(shown.start)
                ..(usize::from(start + more) / cell + 1).min(shown.end)
        };
        let single = cell == 1 && dot.more_i == 0 && dot.more_j == 0;
        let follows = single && self.open_phase == Some(dot.phase);
        self.open_phase = None;
        for row in covered(dot.i, dot.more_i, &self.rows) {
            for column in covered(dot.j, dot.more_j, &self.columns) {
                let slot = &mut self.tile_at
                    [(row - self.rows.start) * self.columns.len() + column - self.columns.start];
                match *slot {
                    Some(index) if cell > 1 => tiles[index as usize].last = dot.step,
                    _ => {
                        *slot = Some(tiles.len() as u32);
                        let Dot { panel, group, step, phase, block, line, .. } = *dot;
                        let (i, j) = (row * cell, column * cell);
                        tiles.push(Tile {
                            panel,
                            group,
                            i,
                            j,
                            first: step,
                            last: step,
                            phase,
                            block,
                            line,
                            follows,
                        });
                        self.open_phase = single.then_some(phase);
                    }
                }
            }
        }
    }
}
