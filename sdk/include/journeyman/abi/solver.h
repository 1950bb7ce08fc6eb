/* What experts and learners provide, and the search that the host runs them in. A solver sees
 * numbered slots and heuristics, never a domain. Every objective is minimised. */
#ifndef JOURNEYMAN_ABI_SOLVER_H
#define JOURNEYMAN_ABI_SOLVER_H

#include "plugin.h"

#define JM_TABLE_SOLVER "solver/1"

typedef struct jm_strategy jm_strategy;

/* What a solver is told of the problem. Outlives its strategy. */
typedef struct jm_brief {
    uint32_t size;
    uint32_t objective_count;
    uint64_t heuristic_count;
    const jm_heuristic* heuristics;
    jm_text signature; /* Opaque. A hash of the names of the domain, its set and its heuristics. */
    jm_text grants;    /* The granted features, separated by '|'. */
} jm_brief;

/* Updated by `expired`, and by each function that makes or values solutions. */
typedef struct jm_clock {
    uint32_t size;
    uint32_t done;   /* The budget is spent, or the search was stopped. */
    uint64_t steps;  /* Heuristic calls so far. */
    double elapsed;  /* Seconds; work units under a step budget. */
    double progress; /* The share of the budget spent, in [0, 1]. */
    double seconds;  /* The budget, which may be infinite; zero under a step budget. */
    double patience; /* The share of the budget without a new best that ends the search; else 1. */
} jm_clock;

enum {
    JM_CALL_REPEAT = 1, /* Carries out the previous chain's decision again, as in a burst. */
    JM_CALL_SURVEY = 2  /* Made to measure the heuristic, not because it is preferred. */
};

typedef struct jm_call {
    uint32_t size;
    uint32_t heuristic;
    uint32_t source; /* Left untouched, unless it is the target. */
    uint32_t target;
    uint32_t mate;  /* Read by crossovers only. */
    uint16_t flags; /* JM_CALL_* bits, for the record. */
    uint16_t stage; /* The solver's own label, for the record. */
    double intensity;
    double depth;
    /* A result that costs more is abandoned: the target then equals the source. This is the fast
     * way to search in place. Infinity accepts any result. */
    double cutoff;
    double violation_price;          /* Infinity asks for feasibility first. */
    const jm_preference* preference; /* Null means equal weights. Ignored for one objective. */
} jm_call;

/* Describes a slot, usually the one that a call has just filled. */
typedef struct jm_outcome {
    uint32_t size;
    uint16_t abandoned;
    uint16_t new_best; /* The call improved the search's best solution or its Pareto archive. */
    double objective;  /* Under the call's preference. */
    double violation;
    double cost;     /* objective + violation * its price, a prohibitive one if that is infinite. */
    double duration; /* Since the previous call ended, in the units of jm_clock.elapsed. */
    const double* objectives; /* Lives until the next call that changes or reserves a slot. */
} jm_outcome;

enum { JM_REJECTED = 0, JM_ACCEPTED = 1 };

/* Lives, and belongs to the calling thread, for the length of `run`. When a function returns
 * anything but JM_OK, return that status from `run`: the host knows the cause. The host keeps the
 * best feasible solution of all that are made, whatever becomes of them. */
typedef struct jm_search {
    uint32_t size;
    void* host;
    const jm_brief* brief;
    const jm_clock* clock;
    uint64_t seed;

    /* Makes at least that many slots exist. There are two at first, and at most 2^20. */
    jm_status (*reserve)(void* host, uint32_t slots);
    /* The first construction gives the starting solution, where the search has one. */
    jm_status (*construct)(void* host, uint32_t slot, const jm_preference* preference,
                           jm_outcome* outcome);
    jm_status (*apply)(void* host, const jm_call* call, jm_outcome* outcome);
    /* Gives one verdict on the chain of calls made since the last verdict. */
    void (*judge)(void* host, uint32_t verdict);

    jm_status (*copy)(void* host, uint32_t from, uint32_t to);
    jm_status (*swap)(void* host, uint32_t a, uint32_t b); /* Constant time. */
    jm_status (*equal)(void* host, uint32_t a, uint32_t b, uint32_t* equal);
    jm_status (*inspect)(void* host, uint32_t slot, const jm_preference* preference,
                         jm_outcome* outcome);

    /* Updates the clock and returns its `done`. For long loops that make no calls. */
    uint32_t (*expired)(void* host);

    /* Logs a named number. The run keeps each name's count and last value. */
    void (*note)(void* host, jm_text name, double value);
    /* Logs a restart or another jump of the current solution, which no sample may span. */
    void (*jump)(void* host, jm_text name, double cost);

    /* A table of solver_tables.h, with this struct's lifetime. Null if unknown or not granted. */
    const void* (*table)(void* host, jm_text name);
} jm_search;

typedef struct jm_solver_request {
    uint32_t size;
    const jm_brief* brief;
    jm_settings settings;
    const jm_file* model; /* Null if there is none. */

    void* user; /* Since 1.1: jm_plugin.user. */
} jm_solver_request;

enum {
    JM_SINGLE_OBJECTIVE = 1,
    JM_MULTI_OBJECTIVE = 2,
    JM_CONSTRUCTIVE = 4, /* Is granted the instance features that it asks for. */
    JM_DECOMPOSES = 8,   /* Runs a solver of one objective on problems that have several. */
    JM_FINISHES = 16     /* Ends by itself: its time is unlimited unless the user sets a budget. */
};

typedef struct jm_solver {
    uint32_t size;
    uint32_t traits;
    jm_text required; /* Features without which it is refused, separated by '|'. */
    jm_text wanted;   /* Features that it uses where they are granted. */
    jm_text children; /* The solvers that it may name for child searches. */

    /* Any thread, and several at once. Refuses an unsuitable problem, setting or model with
     * JM_BAD_INPUT. It is off the clock, except where a solver is named for a child search. */
    jm_status (*create)(const jm_solver_request* request, jm_strategy** strategy, jm_sink error);
    void (*destroy)(jm_strategy* strategy);
    /* Searches. One strategy serves many searches, on several threads at once. */
    jm_status (*run)(const jm_strategy* strategy, const jm_search* search, jm_sink error);

    /* Since 1.1, and may be null. Writes what tells apart whatever the strategy loaded besides its
     * settings and model, such as code that they name. It enters a run's identity. */
    jm_status (*inputs_hash)(const jm_strategy* strategy, jm_sink output, jm_sink error);
} jm_solver;

#endif
