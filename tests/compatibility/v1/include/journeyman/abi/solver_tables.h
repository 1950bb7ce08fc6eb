/* The tables that jm_search.table gives. `host` is jm_search.host, and the same rules hold. */
#ifndef JOURNEYMAN_ABI_SOLVER_TABLES_H
#define JOURNEYMAN_ABI_SOLVER_TABLES_H

#include "solver.h"

/* JM_TABLE_DISTANCE and JM_TABLE_POSITION_DISTANCE, where granted. */
typedef struct jm_search_distance {
    uint32_t size;
    jm_status (*between)(void* host, uint32_t a, uint32_t b, double* distance);
} jm_search_distance;

/* JM_TABLE_COST_SCALE, where granted. */
typedef struct jm_search_cost_scale {
    uint32_t size;
    double (*get)(void* host);
} jm_search_cost_scale;

/* JM_TABLE_PARTS, where granted. See jm_domain_parts. */
typedef struct jm_search_parts {
    uint32_t size;
    jm_status (*divide)(void* host, uint32_t slot, uint32_t part, uint32_t count, uint64_t seed,
                        uint32_t* divided);
    /* Takes part i from slot first + i. The target is none of those. */
    jm_status (*combine)(void* host, uint32_t first, uint32_t count, uint32_t target,
                         jm_outcome* outcome);
} jm_search_parts;

/* JM_TABLE_MATRICES, where any matrix is granted. */
typedef struct jm_search_matrices {
    uint32_t size;
    /* Returns 0 for one that is not granted. The matrix outlives the search. */
    uint32_t (*get)(void* host, jm_text name, jm_matrix* matrix);
} jm_search_matrices;

/* JM_TABLE_HEURISTIC_NAMES, where granted. */
typedef struct jm_search_heuristic_names {
    uint32_t size;
    const jm_text* (*get)(void* host); /* One per heuristic. Outlives the search. */
} jm_search_heuristic_names;

/* JM_TABLE_SEQUENCES, where granted. */
typedef struct jm_search_sequences {
    uint32_t size;
    /* `items` lives until the next call to the host. */
    jm_status (*encode)(void* host, uint32_t slot, const int32_t** items, uint64_t* length);
    jm_status (*decode)(void* host, const int32_t* items, uint64_t length, uint32_t slot,
                        jm_outcome* outcome);
    /* Values `count` sequences, the i-th being items[offsets[i]] up to items[offsets[i + 1]], into
     * a row of `objectives` and an entry of `violations` each. They become results if `keep`. */
    jm_status (*score)(void* host, const int32_t* items, const uint64_t* offsets, uint64_t count,
                       uint32_t keep, double* objectives, double* violations);
} jm_search_sequences;

/* Present in a run of several threads, each of which runs the same strategy with a seed of its own.
 * A solver that ignores this table searches independently on each. Meetings wait for every thread,
 * so all must make the same ones in the same order. They work after the budget is spent, and return
 * JM_STOP once any thread has returned from `run`. */
#define JM_TABLE_TEAM "team/1"
typedef struct jm_search_team {
    uint32_t size;
    uint32_t member; /* This thread's number. */
    uint32_t count;
    /* Meeting: slot first + i receives thread i's `offered`, which is none of those slots. */
    jm_status (*exchange)(void* host, uint32_t offered, uint32_t first);
    /* Meeting: row i of `gathered` receives thread i's numbers. */
    jm_status (*gather)(void* host, const double* numbers, uint64_t length, double* gathered);
    /* Meeting: each thread's archive receives the others' entries since the last such meeting. */
    jm_status (*pool_archives)(void* host);
} jm_search_team;

/* Present where the solver sees several objectives. Every feasible solution made on this thread is
 * offered to its archive. An entry's id is above all earlier ones and is never used again. */
#define JM_TABLE_ARCHIVE "archive/1"
typedef struct jm_search_archive {
    uint32_t size;
    uint64_t (*count)(void* host);
    /* Lists the entries whose id is at least `from`, by rising id, up to `capacity` of them, and
     * returns how many. `objectives` takes a row each, and may be null. */
    uint64_t (*list)(void* host, uint64_t from, uint64_t capacity, uint64_t* ids,
                     double* objectives);
    /* Sets `found` to 0, and leaves the slot alone, if the entry has been displaced. */
    jm_status (*load)(void* host, uint64_t id, uint32_t slot, uint32_t* found, jm_outcome* outcome);
    /* Reports a slot as the answer to these weights, dominated or not, in place of any other. */
    jm_status (*answer)(void* host, const double* weights, uint32_t slot);
} jm_search_archive;

#define JM_NO_SLOT UINT32_MAX

typedef struct jm_child {
    uint32_t size;
    uint32_t start;  /* The slot to start from, or JM_NO_SLOT. */
    uint32_t result; /* The slot for its best solution under the preference. */
    /* One of jm_solver.children. Empty means the solver that the user named, with its settings and
     * model. */
    jm_text solver;
    const jm_preference* preference;
    double share; /* Of the parent's whole budget, which must be finite. */
} jm_child;

/* Present where the solver sees several objectives. A child search sees one, and has its own slots,
 * clock and grants. What it finds enters the parent's archive. */
#define JM_TABLE_CHILDREN "children/1"
typedef struct jm_search_children {
    uint32_t size;
    jm_status (*run)(void* host, const jm_child* child, jm_outcome* outcome);
} jm_search_children;

#endif
