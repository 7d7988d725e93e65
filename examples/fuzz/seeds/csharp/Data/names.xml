<names><namelist type="female">Ysolde, Maud</namelist></names>
