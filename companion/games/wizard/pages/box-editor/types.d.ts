// These types mirror the models in editing/form.py and editing/draft.py. Numbers are kept as they were typed.

interface BoxKind {
  pictures: { id: string; rotation: number }[];
  roads: string;
  marks: string[];
  count: string;
  answered?: boolean;
}

interface BoxSpell {
  key: string;
  name: string;
  text: string;
  copies: string;
  price: string;
  by_hand: boolean;
}

interface BoxForm {
  name: string;
  card_mm: string;
  pitch_mm: string;
  board: string[];
  starts: Record<string, string[]>;
  kinds: BoxKind[];
  spells: BoxSpell[];
}

interface BoxDraft {
  version: number;
  step: string;
  form: BoxForm;
  photo: string | null;
  corners: number[][] | null;
  straightened: string | null;
  shots: { photo: string; cards: Record<string, number[][]> }[];
  unsorted: string[];
  sheets: { id: string; name: string | null }[];
}

/** A BoxPage is what the parts that "Add my box" shares with the editor need of either. */
interface BoxPage {
  form: BoxForm;
  /** This holds a message for each field that is wrong, under a name such as "spells.2.price". */
  mistakes: Record<string, object>;
  /** This holds why each doubted picture is doubted, and the picture that it contradicts, if any. */
  doubts: Record<string, { why: object; other: string | null }>;
  /** This is the kind of card whose roads and marks are open to change. */
  opened: BoxKind | null;
  /** Makes a change, draws the page, and has the server check the form. */
  change(edit: () => unknown): void;
}
