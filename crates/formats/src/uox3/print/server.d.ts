// As much of UOX3's script interface as imported.js uses, for the type checker.

type Tag = string | number | boolean;

interface Item {
  id: number; name: string; type: number; serial: number;
  x: number; y: number; z: number; worldnumber: number; instanceID: number;
  container: object | null; isMulti: boolean; isDoorOpen: boolean; decayable: boolean; shouldSave: boolean;
  movable: number; visible: number; dir: number; amount: number;
  weight: number; weightMax: number; maxItems: number;
  more: number; morex: number; morey: number; morez: number;
  spawnsection: string; sectionalist: boolean; mininterval: number; maxinterval: number;
  GetTag(name: string): Tag;
  SetTag(name: string, value: Tag): void;
  SetTempTag(name: string, value: Tag): void;
  GetSerial(part: number): number;
  AddScriptTrigger(script: number): void;
  Teleport(x: number, y: number, z: number, world: number, instance: number): void;
  Delete(): void;
}

interface Character {
  instanceID: number;
  GetTempTag(name: string): Tag;
  SetTempTag(name: string, value: Tag): void;
  StartTimer(milliseconds: number, timer: number, script: number): void;
  Teleport(x: number, y: number, z: number, world: number, instance: number): void;
}

interface Socket {
  SysMessage(text: string): void;
  Send(packet: Packet): void;
}

interface SpawnRegion { world: number; maxNpcs: number; maxItems: number }

/** A line of a world template. */
interface Line {
  mark: string; graphic: number; name: string; hue: number; type: number;
  x: number; y: number; z: number; world: number; instance: number;
  movable: number; visible: number; light: number;
  weight: number; maxWeight: number; maxItems: number; amount: number;
  spawned: string; spawnsList: boolean; minMinutes: number; maxMinutes: number;
  more: number[]; scripts: number[]; tags: Record<string, Tag>;
}

declare class Packet {
  ReserveSize(bytes: number): void;
  WriteByte(offset: number, value: number): void;
  WriteShort(offset: number, value: number): void;
  WriteLong(offset: number, value: number): void;
  Free(): void;
}

declare class UOXCFile {
  Open(name: string, mode: "r" | "w", folder?: string, isInScriptData?: boolean): void;
  Length(): number;
  EOF(): boolean;
  ReadUntil(end: string): string;
  Write(text: string): void;
  Close(): void;
  Free(): void;
}

declare function RegisterCommand(name: string, level: number, isEnabled: boolean): void;
declare function IterateOver(kind: "ITEM"): number;
declare function ValidateObject(object: unknown): boolean;
declare function GetSpawnRegion(number: number): SpawnRegion | null;
declare function GetSpawnRegionFacetStatus(world: number): boolean;
declare function SetSpawnRegionFacetStatus(world: number, isOn: boolean): void;
declare function CreateDFNItem(
  socket: null, owner: null, section: string, amount: number, kind: string, isInPack: boolean, hue: number,
  world: number
): Item | null;
declare function CreateBlankItem(
  socket: null, owner: null, amount: number, name: string, graphic: number, hue: number, kind: string,
  isInPack: boolean
): Item;
