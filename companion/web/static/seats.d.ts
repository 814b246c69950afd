interface Doorway {
  over: boolean;
  expected: boolean[];
}

interface View {
  seat_move: (Doorway["seat_move"] & { agreed: number[]; live: number[] }) | null;
  abandoned_by_host: boolean;
}
