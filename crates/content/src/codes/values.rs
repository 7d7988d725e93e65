//! Values that can be read but make no sense.

family! {
    REVERSED_RANGE = "reversed-range", Warning, None,
        "A range, a pair of delays or a rectangle has its ends the wrong way round. The message says how it is read.",
        "write the smaller value first";
}
