// These types describe what the server sends for any game, as docs/http.md does. Only the type checker reads
// them.

type Session<V extends View = View> = import("./game/session.js").Session<V>;

/** This is the answer of /api/info. */
interface ServerInfo {
  address: string;
  demo: boolean;
  sensors: boolean;
  panel: boolean;
  games: string[];
}

interface Message {
  key: string;
  params: Record<string, unknown>;
}

interface Action {
  seat: number;
  do: string;
  [key: string]: unknown;
}

/** This is what someone with only the code may know. */
interface JoinInfo {
  id: string;
  code: string;
  game: string;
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

interface View extends JoinInfo {
  version: number;
  seat: number | null;
  seated: boolean;
  lobby: boolean;
  table_screen: boolean;
  sensors: boolean;
  deal_set: boolean;
  notices: Message[];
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
}

/** A view has these if its game uses parts/settings.js. */
interface Settings {
  mode: "dealt" | "printed";
  house: Record<string, string>;
}

interface SealedBids {
  dealer: number;
  has_bid: boolean[];
  bids: (number | null)[];
  winner: number | null;
}
