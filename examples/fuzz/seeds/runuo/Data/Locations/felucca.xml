<places><parent name="Fen"><parent name="Huts"><child name="Mill" x="30" y=" 44" z="5"/></parent><child name="Weir" x="1" y="2"/></parent></places>
