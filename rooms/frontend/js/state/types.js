/** The shapes that docs/protocol.md describes, and the page's own. Nothing here runs. */

/**
 * @typedef {(number | null)[][]} Grid
 * @typedef {"slow" | "normal" | "fast" | "manual" | number} Pace
 * @typedef {{seat: number, name: string, computer: boolean, auto_mark: boolean, left: boolean,
 *   waiting: boolean, auto_claim: boolean, playing: boolean, team: string | null, face: string, serial?: string}} Seat
 * @typedef {{ticket: number, seat: number, grid: Grid, marks: number[], out: string[],
 *   masks?: number[][], ways?: Record<string, number[]>, across?: Record<string, number[]>,
 *   cannot?: string[], dealt_on?: number}} Ticket
 * @typedef {{ticket: number, seat: number, name: string, serial?: string}} Holder
 * @typedef {Holder & {grid: Grid, grids: Grid[], pattern: number[]}} Shown
 * @typedef {Holder & {prize: string, result: string, count: number}} Claimed
 * @typedef {{seat: number, points: number, place?: number}} Score
 * @typedef {Score & {name: string, team: string | null, place: number, moved: number}} Standing
 * @typedef {{id: string | null, title: string, note: string, starts_at: string | null, auto_start: boolean,
 *   theme: string, colour: string, teams: string[], invited_only: boolean, picture: string}} Party
 */

/**
 * @typedef {object} Prize
 * @property {string} key
 * @property {string} name
 * @property {number} points
 * @property {string | null} gift
 * @property {boolean} open
 * @property {number | null} opened_on
 * @property {number | null} count
 * @property {number[]} tickets The first few, and this device's own.
 * @property {number} tickets_count
 * @property {Holder[]} holders
 */

/**
 * @typedef {object} Rules
 * @property {Pace} pace
 * @property {"manual" | "auto"} marking
 * @property {boolean} marking_choice
 * @property {"refused" | "bogey" | "ticket_out"} wrong_claim
 * @property {"easy" | "normal" | "hard"} computer
 * @property {string} [late_claim]
 * @property {string} [ties]
 * @property {string} [order]
 * @property {number} tickets
 * @property {Record<string, string>} [titles]
 * @property {number | null} [most_prizes]
 * @property {boolean} reactions
 * @property {boolean} suspense
 * @property {"server" | "bag"} draw
 */

/**
 * @typedef {object} Table
 * @property {string} code
 * @property {string | null} game
 * @property {"lobby" | "playing" | "paused" | "ended"} phase
 * @property {number | null} you
 * @property {number[]} yours
 * @property {number} host Who has the controls now.
 * @property {number} owner Who made the table.
 * @property {boolean} locked
 * @property {number[]} connected
 * @property {number} capacity
 * @property {boolean} grow
 * @property {number} filled_to The computer makes the players up to so many.
 * @property {string | null} paused_for
 * @property {number[]} checking The staff who are checking a shout.
 * @property {boolean} over At the manual pace: only the host's word is missing.
 * @property {number | null} shouts_for_s
 * @property {string | null} ended_by
 * @property {boolean} hall Its `seats` and `holders` name only a few.
 * @property {number} players
 * @property {number} here As it was when the `state` came.
 * @property {number} printed
 * @property {number} handed_out
 * @property {number[]} cohosts
 * @property {Rules} rules
 * @property {number | null} pace_s
 * @property {number | null} next_in_s As it was when the `state` came.
 * @property {Seat[]} seats
 * @property {Ticket[]} tickets
 * @property {number[]} called
 * @property {Prize[]} prizes
 * @property {string | null} fingerprint
 * @property {Score[]} scores
 * @property {number[]} winners
 * @property {number} winners_count
 * @property {number} scores_count
 * @property {Party | null} party
 * @property {number} round
 * @property {number} rounds
 * @property {string[]} round_titles
 * @property {{name: string, gift: string | null}[]} next_prizes
 * @property {Standing[]} standings
 * @property {number} standings_count
 * @property {{team: string, points: number, players: number}[]} team_standings
 * @property {number[]} champions
 * @property {number} champions_count
 * @property {boolean} party_over
 * @property {number | null} starts_in_s As it was when the `state` came.
 * @property {boolean} on_hold
 * @property {number} invited
 * @property {number} awaited
 * @property {string[]} past_parties
 * @property {string[]} past
 * @property {Record<string, number>} [voided] The count on which each prize was last voided.
 */

/**
 * @typedef {{type: string, [field: string]: any}} Request What a view asks for.
 * @typedef {Request & {id: number, game?: string}} Command A request as it is sent.
 * @typedef {{type: "reply", id: number, ok: boolean, result?: string, error?: string,
 *   message?: string, link?: string, command?: Command}} Reply The client adds the command that it answers.
 * @typedef {{type: "won", prize: string, count: number, tickets: number[], tickets_count: number, holders: Holder[],
 *   shown: Shown | null}} Won
 * @typedef {{type: "error", error: string, message: string}} Failure
 */

/**
 * @typedef {({type: "state"} & Table)
 *   | {type: "call", count: number, number: number, opens?: string[]}
 *   | {type: "presence", connected: number[]}
 *   | {type: "near", prize: string | null, tickets: number}
 *   | {type: "reactions", counts: Record<string, number>}
 *   | {type: "over", over: boolean}
 *   | {type: "crowd", capacity: number, players: number, here: number, printed: number, handed_out: number,
 *   invited: number, awaited: number, newest: string[]}
 *   | {type: "claims", claims: Claimed[]}
 *   | {type: "ticket", ticket: number, marks: number[], out: string[]}
 *   | {type: "ended", game: string, scores: Score[], winners: number[], winners_count: number, ended_by: string}
 *   | {type: "held", next_in_s: number | null}
 *   | {type: "trouble", message: string | null}
 *   | Won | Reply | Failure} ServerMessage
 * @typedef {{type: "sent", command: Command}
 *   | {type: "offline"}
 *   | {type: "preference", name: string}
 *   | {type: "notice", text: string}} PageMessage
 * @typedef {ServerMessage | PageMessage} Message
 */

/**
 * @typedef {object} State
 * @property {Table | null} table What the server has said.
 * @property {{prize: string | null, tickets: number} | null} [near] How many tickets are one number from a prize.
 * @property {number[]} undone The calls that the last `state` took back, until another number comes.
 * @property {Command[]} pending Commands with no reply yet, oldest first.
 * @property {"connecting" | "online" | "offline" | "failed"} connection
 * @property {Failure | null} failure
 * @property {string | null} trouble Why the game is waiting, while it is.
 * @property {string | null} refusal Why the server turned the socket away for now.
 */

/**
 * @typedef {(state: State, message: Message) => void} Listener
 * @typedef {object} Store
 * @property {() => State} get
 * @property {(message: Message) => void} dispatch
 * @property {(listener: Listener) => () => void} subscribe Returns the way to unsubscribe.
 * @property {(listener: (table: Table, message: Message, state: State) => void) => () => void}
 *   onTable As `subscribe`, from the first `state` onwards.
 */

/**
 * @typedef {object} Page What every view is given.
 * @property {Store} store
 * @property {(request: Request) => Promise<Reply>} send
 * @property {string} link The table's address, as a phone can reach it.
 */

export {};
