namespace Server.Items;

[Flipable(0x9CC, 0x9CD)]
public class Eel : Item
{
    [Constructable]
    public Eel(int amount = 1) : base(0x9CC) { Stackable = true; Amount = amount; Weight = 1.5; Layer = Layer.OneHanded; }
    public override int LabelNumber { get { return 1020000 + 'a'; } }
}

#if !OLD
public class WeirAddon : BaseAddon
{
    static int[,] Parts = { { 0x967, -1, 0, 0 }, { 0x961, 0, 0, 5 } };

    [Constructable]
    public WeirAddon()
    {
        for (int i = 0; i < Parts.Length / 4; ++i)
            AddComponent(new AddonComponent(Parts[i, 0]), Parts[i, 1], Parts[i, 2], Parts[i, 3]);
    }
}
#endif
