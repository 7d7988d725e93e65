//! Values that can be read but make no sense.

family! {
    REVERSED_RANGE = "reversed-range", Warning, None,
        "A range, a pair of delays or a rectangle has its ends the wrong way round. The message says how it is read.",
        "write the smaller value first";
    OUT_OF_RANGE = "out-of-range", Warning, None,
        "A number is outside what its field can hold. The message says how it is read.",
        "write a value within the field's range";
    ZERO_WEIGHT = "zero-weight", Warning, None,
        "All the weights of a list are 0, so it never gives anything.",
        "give an option a weight above 0, or remove the list";
}
