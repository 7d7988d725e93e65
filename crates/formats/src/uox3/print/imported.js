// 'import places the world that shardwright exported, and starts its spawn regions. Given again, it
// adds what is new and removes what is gone. It touches no object that it did not make.
//
// UOX3 loads this only if js/jse_fileassociations.scp has this line under [COMMAND_SCRIPTS]:
// 1499=commands/custom/imported.js

var TEMPLATES = ["imported_misc.jsdata", "imported_signs.jsdata", "imported_teleporters.jsdata"];
/** The export's spawn regions count up from here, without a gap. */
var FIRST_REGION = 30000;
/** UOX3's own spawn regions end before this. */
var END_OF_STOCK_REGIONS = 20000;
/** In the server's `shared` folder: the facets on which 'import switched spawning on, as bits. */
var FACETS_FILE = "imported_facets.txt";
/** The tag of an object that 'import made. It holds the checksum of the object's line. */
var MARK = "imported";
var ADMINISTRATOR = 10;
/** The number of this script in js/jse_fileassociations.scp. */
var THIS_SCRIPT = 1499;
/** The types of a pad that leads elsewhere on its facet, and of one that leads to another facet. */
var PAD = 60;
var PAD_TO_FACET = 89;

/** @type {Record<string, Item[]>} What earlier runs made, by its mark. */
var made = {};
/** @type {Record<string, boolean>} The graphics and places of all other fixed objects. */
var taken = {};

function CommandRegistration() {
  RegisterCommand("import", ADMINISTRATOR, true);
  silenceStockRegions(readSwitchedFacets());
}

/** @param {Socket} socket */
function command_IMPORT(socket) {
  var counts = placeObjects();
  var regions = startRegions();
  socket.SysMessage(
    "Imported: " + counts.added + " objects added, " + counts.kept + " kept, " + counts.removed + " removed, " +
    counts.skipped + " skipped since the same thing is there. " + regions + " spawn regions fill within minutes."
  );
}

function placeObjects() {
  var counts = { added: 0, kept: 0, removed: 0, skipped: 0 };
  /** @type {Record<string, Item>} */
  var doors = {};
  made = {};
  taken = {};
  IterateOver("ITEM");
  for (var file = 0; file < TEMPLATES.length; file++) {
    var lines = readLines(TEMPLATES[file], "worldtemplates");
    // The first line is the version.
    for (var index = 1; index < lines.length; index++) {
      var line = parse(lines[index]);
      var item = takeIfInPlace(line);
      if (item) {
        counts.kept++;
      } else if (taken[keyOf(line.graphic, line.world, line.x, line.y, line.z)]) {
        counts.skipped++;
      } else {
        item = create(line);
        counts.added++;
      }
      if (item && (line.type === 12 || line.type === 13)) {
        linkDoor(item, line, doors);
      }
    }
  }
  for (var mark in made) {
    for (var stale = 0; stale < made[mark].length; stale++) {
      made[mark][stale].Delete();
      counts.removed++;
    }
  }
  made = {};
  taken = {};
  return counts;
}

/** @param {Item} item */
function onIterate(item) {
  // What a player has taken away is theirs.
  if (!ValidateObject(item) || item.container || item.isMulti) {
    return false;
  }
  var mark = String(item.GetTag(MARK) || "");
  if (mark) {
    made[mark] = (made[mark] || []).concat([item]);
  } else if (!item.decayable && item.shouldSave && item.instanceID === 0) {
    taken[keyOf(item.id, item.worldnumber, item.x, item.y, item.z)] = true;
  }
  return false;
}

/**
 * The object that an earlier run made of a line. It is kept, with whatever it holds by now.
 * @param {Line} line
 */
function takeIfInPlace(line) {
  var items = made[line.mark] || [];
  for (var index = 0; index < items.length; index++) {
    var item = items[index];
    var isInPlace = item.x === line.x && item.y === line.y && item.z === line.z && item.worldnumber === line.world;
    if (isInPlace || item.isDoorOpen) {
      return items.splice(index, 1)[0];
    }
  }
  return null;
}

/**
 * @param {string} text
 * @returns {Line}
 */
function parse(text) {
  var halves = text.split("@");
  var fields = halves[0].split("|");
  var numbers = [];
  for (var index = 0; index < fields.length; index++) {
    numbers.push(parseInt(fields[index], 10));
  }
  /** @type {Line["tags"]} */
  var tags = {};
  var written = halves[1] ? halves[1].split("|") : [];
  for (var tag = 0; tag < written.length; tag++) {
    var parts = written[tag].split("$");
    tags[parts[0]] = parts[1] === "Int" ? parseInt(parts[2], 10) : parts[1] === "Bool" ? parts[2] === "true" : parts[2];
  }
  return {
    mark: checksum(text),
    graphic: numbers[0], name: fields[1], hue: numbers[2], type: numbers[3],
    x: numbers[4], y: numbers[5], z: numbers[6], world: numbers[7], instance: numbers[8],
    movable: numbers[9], visible: numbers[10], light: numbers[11],
    weight: numbers[12], maxWeight: numbers[13], maxItems: numbers[14], amount: numbers[15],
    spawned: fields[16], spawnsList: numbers[17] === 1, minMinutes: numbers[18], maxMinutes: numbers[19],
    more: numbers.slice(20, 24), scripts: numbers.slice(24), tags: tags
  };
}

/** @param {Line} line */
function create(line) {
  var isSpawner = (line.type >= 61 && line.type <= 65) || line.type === 69 || line.type === 125;
  var kind = isSpawner ? "SPAWNER" : "ITEM";
  var section = line.tags.importedAs;
  var item = section && CreateDFNItem(null, null, String(section), 1, kind, false, line.hue, line.world);
  if (!item) {
    item = CreateBlankItem(null, null, 1, "", line.graphic, line.hue, kind, false);
    item.weight = line.weight;
  }
  item.SetTag(MARK, line.mark);
  // The server replaces a graphic that its copy of the client's files lacks.
  item.id = line.graphic;
  item.name = line.name;
  item.type = line.type;
  item.decayable = false;
  item.movable = line.movable;
  item.visible = line.visible;
  item.dir = line.light;
  item.weightMax = line.maxWeight || 400000;
  item.maxItems = line.maxItems || 125;
  item.amount = line.amount || 1;
  item.more = line.more[0];
  item.morex = line.more[1];
  item.morey = line.more[2];
  item.morez = line.more[3];
  if (isSpawner) {
    item.spawnsection = line.spawned;
    item.sectionalist = line.spawnsList;
    item.mininterval = line.minMinutes;
    item.maxinterval = line.maxMinutes;
  }
  for (var index = 0; index < line.scripts.length; index++) {
    item.AddScriptTrigger(line.scripts[index]);
  }
  if (line.type === PAD || line.type === PAD_TO_FACET) {
    item.AddScriptTrigger(THIS_SCRIPT);
  }
  for (var tag in line.tags) {
    item.SetTag(tag, line.tags[tag]);
  }
  item.Teleport(line.x, line.y, line.z, line.world, line.instance);
  return item;
}

/**
 * Lets a door and the other leaf in its doorway open together. That one's graphic is two further or
 * two back, and it stands to the east of a west leaf, or to the north of a south leaf.
 * @param {Item} door
 * @param {Line} line
 * @param {Record<string, Item>} doors those so far
 */
function linkDoor(door, line, doors) {
  doors[keyOf(line.graphic, line.world, line.x, line.y, line.z)] = door;
  var steps = [[2, 1, 0], [-2, -1, 0], [2, 0, -1], [-2, 0, 1]];
  for (var index = 0; index < steps.length; index++) {
    var step = steps[index];
    var other = doors[keyOf(line.graphic + step[0], line.world, line.x + step[1], line.y + step[2], line.z)];
    if (other) {
      door.SetTag("linked", true);
      other.SetTag("linked", true);
      for (var part = 1; part <= 4; part++) {
        door.SetTag("linkSer" + part, other.GetSerial(part));
        other.SetTag("linkSer" + part, door.GetSerial(part));
      }
      return;
    }
  }
}

/** Switches spawning on for each facet that the export spawns on, and counts its regions. */
function startRegions() {
  var switched = readSwitchedFacets();
  var count = 0;
  for (var region = GetSpawnRegion(FIRST_REGION); region; region = GetSpawnRegion(FIRST_REGION + count)) {
    if (!GetSpawnRegionFacetStatus(region.world)) {
      SetSpawnRegionFacetStatus(region.world, true);
      switched |= 1 << region.world;
    }
    count++;
  }
  var file = new UOXCFile();
  file.Open(FACETS_FILE, "w");
  file.Write(switched + "\n");
  file.Close();
  file.Free();
  silenceStockRegions(switched);
  return count;
}

function readSwitchedFacets() {
  return parseInt(readLines(FACETS_FILE, null)[0], 10) || 0;
}

/**
 * A facet has one switch for all its regions. Where 'import turned it on, UOX3's own were not
 * running, and are kept from starting.
 * @param {number} facets
 */
function silenceStockRegions(facets) {
  for (var number = 0; facets !== 0 && number < END_OF_STOCK_REGIONS; number++) {
    var region = GetSpawnRegion(number);
    if (region && facets & (1 << region.world)) {
      region.maxNpcs = 0;
      region.maxItems = 0;
    }
  }
}

/**
 * The lines of a file, or none if it is missing.
 * @param {string} name
 * @param {string | null} folder within js/jsdata; none stands for the `shared` folder
 */
function readLines(name, folder) {
  var lines = [];
  var file = new UOXCFile();
  if (folder) {
    file.Open(name, "r", folder, true);
  } else {
    file.Open(name, "r");
  }
  if (file.Length() >= 0) {
    while (!file.EOF()) {
      // The end of the file is read as one more character.
      var line = file.ReadUntil("\n").replace(/[\r\xFF]+$/, "");
      if (line.length > 1 || /\d/.test(line)) {
        lines.push(line);
      }
    }
    file.Close();
  }
  file.Free();
  return lines;
}

/**
 * @param {number} graphic
 * @param {number} world
 * @param {number} x
 * @param {number} y
 * @param {number} z
 */
function keyOf(graphic, world, x, y, z) {
  return [graphic, world, x, y, z].join(" ");
}

/**
 * Two small sums, since the engine is slow with numbers of more than 30 bits.
 * @param {string} text
 */
function checksum(text) {
  var one = 0;
  var other = 0;
  for (var index = 0; index < text.length; index++) {
    one = (one * 113 + text.charCodeAt(index)) % 8388593;
    other = (other * 127 + text.charCodeAt(index)) % 8388587;
  }
  return "line " + one + " " + other;
}

// Within the same step, UOX3 tries its own teleport.scp where a pad has just led. That sends a walker
// straight back out of a dungeon's entrance, so each pad repeats its move once the step is over.

/**
 * @param {Socket | null} socket
 * @param {Character} walker
 * @param {Item} item
 */
function onCollide(socket, walker, item) {
  if ((item.type === PAD || item.type === PAD_TO_FACET) && item.morex + item.morey > 0) {
    var world = item.type === PAD ? item.worldnumber : item.more;
    // The height is kept as a byte without a sign.
    var z = ((item.morez & 0xFF) ^ 0x80) - 0x80;
    walker.SetTempTag("importedArrival", [item.morex, item.morey, z, world].join(" "));
    walker.StartTimer(1, 0, THIS_SCRIPT);
  }
  return false;
}

/** @param {Character} walker */
function onTimer(walker) {
  var arrival = String(walker.GetTempTag("importedArrival")).split(" ").map(Number);
  if (arrival.length === 4) {
    walker.Teleport(arrival[0], arrival[1], arrival[2], arrival[3], walker.instanceID);
  }
}

// UOX3 cannot name an object by one of the client's texts. Signs that have such a name carry this
// script, which sends the text's number.

/**
 * @param {Socket} socket
 * @param {Item} item
 */
function onClick(socket, item) {
  var label = item.GetTag("importedLabel");
  if (!label) {
    return false;
  }
  var LENGTH = 50;
  var message = new Packet();
  message.ReserveSize(LENGTH);
  message.WriteByte(0, 0xC1);
  message.WriteShort(1, LENGTH);
  message.WriteLong(3, item.serial);
  message.WriteShort(7, item.id);
  // A label, in the usual grey and font.
  message.WriteByte(9, 6);
  message.WriteShort(10, 0x3B2);
  message.WriteShort(12, 3);
  message.WriteLong(14, Number(label));
  socket.Send(message);
  message.Free();
  return true;
}

/** @param {Item} item */
function onTooltip(item) {
  var label = item.GetTag("importedLabel");
  if (!label) {
    return "";
  }
  item.SetTempTag("tooltipCliloc", label);
  return " ";
}

/** The server calls this after it has run another script. */
function _restorecontext_() {}
