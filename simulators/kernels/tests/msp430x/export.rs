use kernels::{Options, recipes};
use machine::asm::assemble;
use msp430::{F5529, Msp430Syntax};

#[test]
fn each_exported_source_assembles_to_the_code_that_was_measured() {
    for recipe in recipes().iter().filter(|recipe| recipe.id.starts_with("msp430x/")) {
        let kernel = recipe.build(Options::default());
        let assembled = assemble(&kernel.source("f").unwrap(), &Msp430Syntax::new(&F5529));
        assert_eq!(assembled.unwrap().image.segments, kernel.listing.image().segments, "{}", kernel.id);
    }
}
