// What the server sends, as docs/http.md describes it. Only the type checker reads this file.

type Session<V extends View = View> = import("./game/session.js").Session<V>;
type AuctionSession = Session<AuctionView>;
type WizardSession = Session<WizardView>;

interface Message {
  key: string;
  params: Record<string, unknown>;
}

interface Action {
  seat: number;
  do: string;
  [key: string]: unknown;
}

/** What someone with only the code may know. */
interface Doorway {
  id: string;
  code: string;
  game: "wizard" | "rlyeh";
  names: string[];
  started: boolean;
  over: boolean;
  secrets: boolean;
  taken: boolean[];
  no_phone: boolean[];
  bots: (string | null)[];
  expected: boolean[];
  seat_move: SeatMove | null;
  moved: number[];
}

interface SeatMove {
  seat: number;
  number: number;
  bot: string | null;
  awaited: number[];
  agreed: number[];
  live: number[];
}

interface View extends Doorway {
  version: number;
  seat: number | null;
  seated: boolean;
  lobby: boolean;
  table_screen: boolean;
  sensors: boolean;
  deal_set: boolean;
  notices: Notice[];
  last_call: boolean;
  keeping: number[];
  rematch: boolean;
  record_shown: boolean;
  votes: ("draw" | "abandon" | null)[];
  ended_by: "draw" | "abandon" | null;
  motion: { seat: number; do: string; events: Message[]; agreed: number[] } | null;
  take_back: { event: Message; own: number | null } | null;
  take_back_refusal?: (Message & { rule: string }) | null;
  abandoned_by_host: boolean;
  winners: number[];
  mode: "dealt" | "printed";
  house: Record<string, string>;
}

interface Notice extends Message {
  square: string | null;
  card?: Card;
  face?: string;
  choices?: { choice: string; label: Message[]; cards: Card[] }[];
  refused?: Action;
  tag?: string;
}

interface Card {
  face: string;
  roads?: string;
  sheets?: string[];
  turn?: number;
}

interface WizardView extends View {
  round: number;
  turn: number; // null once the game is over
  leader: number;
  mana: number[];
  edition: string;
  map: string[];
  cards: Record<string, Required<Omit<Card, "turn">> & { opened?: boolean }>;
  players: {
    start: string;
    spells: string[];
    secret_spells: (string | null)[];
    boosted: boolean;
    declared: boolean;
    laid: number;
    network: string[];
  }[];
  this_turn: { seat: number; placed: number; placements_allowed: number; bought: boolean; cast: boolean };
  dues: { draws: number; income: number }[];
  banned: boolean;
  faces: string[];
  spells: Record<string, { name: string | null; text: string | null; price: number; by_hand: boolean }>;
  market: string[];
  hands: string[][] | null;
  deck: number | null;
  discards: string[] | null;
  choices: {
    faces: string[];
    openings: Record<string, string>;
    place: boolean;
    buy: string[];
    cast: string[];
    redraw: boolean;
  } | null;
  spell_auction: boolean;
  sale: Sale | null;
  last_sale: Sale | null;
  verdicts: Verdict[];
  may_overrule: boolean;
  log: Message[];
}

interface Verdict {
  seat: number;
  goal: boolean;
  length?: number;
  likely_length?: number;
  route: string[];
  why: Message;
  overruled?: { goal: boolean; length: number };
}

interface Treasure {
  tier: string | null;
  value: number | string | null;
}

interface SealedBids {
  dealer: number;
  has_bid: boolean[];
  bids: (number | null)[];
  winner: number | null;
}

interface Sale extends SealedBids {
  awaited: number[];
  spell: string | null;
}

interface Auction extends SealedBids {
  usurped: boolean;
  leader: number | null;
  withdrawn: { seat: number; power: number | null } | null;
  refused_by: number | null;
}

interface AuctionView extends View {
  phase: "usurp" | "open" | "sealed" | "rebid" | "refuse" | "tally" | "over";
  awaited: number[];
  sold: number;
  dealer: number;
  tiers: Record<string, number[]>;
  treasures: Treasure[];
  auctions: Auction[];
  trumps: { trump: string; spent: boolean }[];
  set_aside: Treasure[] | null;
  scores: (number | string | null)[];
  running_scores: number[][] | null;
  flaw: Message | null;
  hand: number[];
  legal: Action[];
}

/** What a session needs of each game's pages. */
interface GamePages<V extends View> {
  screen(session: Session<V>): Element;
  /** A half-made choice is dropped when this changes. */
  moment(view: V): string;
  /** The seats whose move it is. */
  awaited(view: V): number[];
  /** What a screen reader says when this changes. */
  spoken(session: Session<V>): string;
  /** Sets up what outlives a drawing. What it returns is called before each new view is drawn. */
  attach?(session: Session<V>): ((before: V | undefined, view: V) => void) | undefined;
  lineup: {
    seats(view: V): [least: number, most: number];
    /** The header's key for what each seat chooses in the lobby, if there is such a thing. */
    setting(view: V): SeatSetting | null;
    /** Whether seat 0 is the leader. */
    hasLeader: boolean;
    aside(view: V): Element;
  };
}

interface SeatSetting {
  key: string;
  label: string;
  chosen: string[];
  options: [value: string, label: string][];
  /** One that some seat must have. */
  needed?: string;
}

/** What each kind of dispute desk adds to the class that they share. */
interface DeskKind {
  fetchReport(question: object): Promise<object>;
  caption(): string[];
  evidence: { jpeg: string; caption: string } | null;
  controls(): unknown;
  goTo?(moment: number): unknown;
}

/** How a board answers to a finger. */
interface Taps {
  onTap?(square: string): unknown;
  /** The reason, if there is one, why a square cannot be tapped. */
  whyNot?(square: string): string | undefined;
  inviting?: string[];
  chosen?: string[];
}
