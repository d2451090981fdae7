//! Renju's forbidden moves once more, by trying marks on a copy of the board. It uses nothing from the core.

use std::collections::{BTreeSet, HashMap};

use crate::model::STEPS;

type Point = (i32, i32);

/// A square board, counted from 1.
#[derive(Clone)]
pub struct Board {
    /// Cells a side.
    pub size: i32,
    /// The symbol on each cell that has one.
    pub marks: HashMap<Point, char>,
}

impl Board {
    /// The name of the foul that X's mark on the free `point` would be.
    pub fn foul(&self, point: Point) -> Option<&'static str> {
        let after = self.with_x(point);
        let fours = || STEPS.iter().map(|&step| after.fours(point, step).len()).sum::<usize>();
        let threes = || STEPS.iter().filter(|&&step| after.has_three(point, step)).count();
        if after.has_five(point) {
            None
        } else if STEPS.iter().any(|&step| after.run(point, step).len() > 5) {
            Some("an overline")
        } else if fours() > 1 {
            Some("a double four")
        } else {
            (after.open_lines(point) > 1 && threes() > 1).then_some("a double three")
        }
    }

    fn with_x(&self, point: Point) -> Self {
        let mut board = self.clone();
        board.marks.insert(point, 'X');
        board
    }

    /// X's unbroken line through `point`.
    fn run(&self, (row, column): Point, (down, right): Point) -> BTreeSet<Point> {
        let half = |sign: i32| {
            let points = (0..).map(move |n| (row + sign * n * down, column + sign * n * right));
            points.take_while(|point| self.marks.get(point) == Some(&'X'))
        };
        half(1).chain(half(-1)).collect()
    }

    fn has_five(&self, point: Point) -> bool {
        STEPS.iter().any(|&step| self.run(point, step).len() == 5)
    }

    /// The free cells that could be in one five with `point`.
    fn free_near(&self, (row, column): Point, (down, right): Point) -> Vec<Point> {
        let is_inside = |line| (1..=self.size).contains(&line);
        let points = (-4..=4).map(|steps| (row + steps * down, column + steps * right));
        points
            .filter(|it| is_inside(it.0) && is_inside(it.1) && !self.marks.contains_key(it))
            .collect()
    }

    /// Each set of four marks with `point` in it that one more mark makes five, and in how many ways.
    fn fours(&self, point: Point, step: Point) -> HashMap<BTreeSet<Point>, usize> {
        let mut fours = HashMap::new();
        for last in self.free_near(point, step) {
            let mut five = self.with_x(last).run(point, step);
            if five.len() == 5 && five.remove(&last) {
                *fours.entry(five).or_default() += 1;
            }
        }
        fours
    }

    /// The cells on which a mark makes a straight four with `point`, whether or not it is allowed.
    fn extensions(&self, point: Point, step: Point) -> impl Iterator<Item = Point> {
        self.free_near(point, step).into_iter().filter(move |&next| {
            let after = self.with_x(next);
            let is_straight = |(four, ways): (BTreeSet<_>, _)| ways == 2 && four.contains(&next);
            after.run(point, step).len() == 4
                && after.fours(point, step).into_iter().any(is_straight)
        })
    }

    /// How many lines through `point` look like threes. With fewer than two, the recursion ends.
    fn open_lines(&self, point: Point) -> usize {
        STEPS.iter().filter(|&&step| self.extensions(point, step).next().is_some()).count()
    }

    fn has_three(&self, point: Point, step: Point) -> bool {
        let is_allowed = |next| !self.with_x(next).has_five(next) && self.foul(next).is_none();
        self.extensions(point, step).any(is_allowed)
    }
}
