use arbitrary::{Result, Unstructured};
use tictactoe::gomoku::export::{self, ExportError, Format};
use tictactoe::gomoku::import;
use tictactoe::gomoku::paste::Paste;
use tictactoe::gomoku::rule::Assumptions;
use tictactoe_core::Player;

/// For each format: how it starts, the parts that go between with `|` between them, and how it ends.
const FORMATS: [[&str; 3]; 4] = [
    [
        "(;GM[4]",
        ";B[hh];W[ii]|;B[ab];W[CD]|;B[ej]|;W[ok]|;B[]|SZ[15]|SZ[5:6]|RU[Renju]|ON[swap2]|RE[W+R]|\
         RE[0]|PB[a\\]b]|PW[\\\\ 龍]|C[(;\n]|AB[aa:zz]|(;B[cc])|(|)|[|]|\\|;| |\r\n",
        ")",
    ],
    [
        "[Black \"a\"]\n",
        "[White \"b\\\"]\"]\n|[GameType \"61,19\"]|[Result \"0-1\"]|1. h8 i9 |2. g6 white |3. -- j8 |\
         a1 |b2 |black |-- |1-0|\n|[|\"",
        "",
    ],
    ["", "h8|i9|a1|B2 |o15,|z99|1.|2) |pass |* |1/2-1/2|\n|\r|x://y/#/|=", ""],
    [
        "Piskvorky 15x15, 0:0, 0\n",
        "8,8,0\n|9,7,5\n|1,1\n|homo-a\n|b.exe\n|-1\n|2,Renju Swap2\n|,",
        "",
    ],
];

/// No text makes a reader of records panic. Whatever loads is written as SGF, and comes back with the same
/// rules, moves, names and result. Returns whether the text that the bytes choose has loaded.
pub fn record(bytes: &[u8]) -> bool {
    check(bytes);
    text_from(&mut Unstructured::new(bytes)).is_ok_and(|text| check(&text))
}

fn text_from(bytes: &mut Unstructured<'_>) -> Result<Vec<u8>> {
    let [start, parts, end] = bytes.choose(&FORMATS)?;
    let (mut text, parts) = (Vec::from(*start), Vec::from_iter(parts.split('|')));
    while !bytes.is_empty() {
        match bytes.arbitrary::<u8>()? {
            ..240 => text.extend(bytes.choose(&parts)?.bytes()),
            _ => text.push(bytes.arbitrary()?),
        }
    }
    Ok([&text, end.as_bytes()].concat())
}

fn check(bytes: &[u8]) -> bool {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    if let Some(mut paste) = lines.next().and_then(Paste::start) {
        lines.for_each(|line| _ = paste.continues_with(line).then(|| paste.push(line)));
        let _ = import::read(paste.bytes(), Assumptions::default());
    }
    let read = |bytes| import::read(bytes, Assumptions::default()).map(|imported| imported.table);
    let Some(Ok(table)) = import::is_importable(bytes).then(|| read(bytes)) else { return false };
    let text = match export::write(&table, Format::Sgf, false) {
        Err(ExportError::TooLargeForSgf) => return true,
        text => text.unwrap(),
    };
    let copy = read(text.as_bytes()).unwrap();
    assert!(copy.game().moves().eq(table.game().moves()), "{text}");
    assert_eq!((copy.game().rules(), copy.outcome()), (table.game().rules(), table.outcome()));
    assert!([Player::X, Player::O].iter().all(|&it| copy.name(it) == table.name(it)), "{text}");
    true
}
