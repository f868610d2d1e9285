use proptest::prelude::*;
use sim_core::codec::{BitReader, BitWriter, MAX_SHIFT};

/// Of every length, as a uniform number nearly always has all 64 bits.
fn number() -> impl Strategy<Value = u64> {
    (any::<u64>(), 0..=64u32).prop_map(|(bits, shift)| bits.unbounded_shr(shift))
}

proptest! {
    #![proptest_config(super::seeded(64))]

    #[test]
    fn what_is_written_is_read_back_and_no_cut_passes(
        items in prop::collection::vec((number(), 0..=MAX_SHIFT, ".{0,12}"), 1..20),
        offset in 0..64u32,
    ) {
        let mut source = BitWriter::default();
        source.bits(0, offset);
        for (number, shift, text) in &items {
            source.wide(*number);
            source.signed(number.cast_signed());
            source.small(*number as u32);
            source.rice(*number, *shift);
            source.bits(*number, 64);
            source.text(text);
        }
        let mut copy = BitWriter::default();
        copy.copy(&source, offset as usize..source.position());
        let read = |bytes: &[u8]| -> sim_core::Result<Vec<_>> {
            let bits = &mut BitReader::new(bytes);
            let item = |(_, shift, _): &(_, u32, _)| {
                Ok((bits.wide(), bits.signed(), bits.small(), bits.rice(*shift), bits.bits(64), bits.text()?))
            };
            let read = items.iter().map(item).collect();
            bits.finish().and(read)
        };
        let bytes = copy.to_bytes();
        let written = items.iter().map(|(n, _, text)| (*n, n.cast_signed(), *n as u32, *n, *n, text.clone()));
        prop_assert_eq!(read(&bytes), Ok(written.collect()));
        prop_assert!((0..bytes.len()).all(|cut| read(&bytes[..cut]).is_err()));
        prop_assert!(read(&[&bytes[..], &[0]].concat()).is_err());
    }
}
