//! Templates from the text of RunUO, ServUO and ModernUO scripts.
