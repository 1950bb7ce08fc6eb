/* The types that every table shares, and the rules that all of the ABI follows.
 *
 * - A struct with a `size` member grows only at its end. Whoever fills it sets `size` to its own
 *   sizeof, and an array of such structs is stepped through by the first element's `size`.
 *   Whoever passes one in to be filled sets its `size` too, and it is written only that far. A
 *   struct without a `size` never changes.
 * - Later versions may add constants. Ignore a bit that you do not know, and treat an unknown kind
 *   of heuristic as a mutation. No other value is given to a plugin built before it was added.
 * - A pointer passed to a function lives until the function returns, unless its comment says more.
 * - Nothing is thrown or freed across the boundary. */
#ifndef JOURNEYMAN_ABI_BASE_H
#define JOURNEYMAN_ABI_BASE_H

#include <stdint.h>

#define JM_ABI_MAJOR 1
#define JM_ABI_MINOR 1

/* A plugin may size its arrays by this. */
#define JM_MAX_OBJECTIVES 8

/* UTF-8 text or raw bytes, with no terminator. `data` may be null when `length` is zero. */
typedef struct jm_text {
    const char* data;
    uint64_t length;
} jm_text;

/* Initialises a jm_text from a string literal. */
#define JM_TEXT(literal) {(literal), sizeof(literal) - 1}

typedef int32_t jm_status;
enum {
    JM_OK = 0,
    JM_STOP = 1,      /* The budget is spent. Nothing was done; return soon. */
    JM_BAD_INPUT = 2, /* The user's file or setting is wrong, or the instance is impossible. */
    JM_FAULT = 3      /* A bug, or a lack of memory. */
};

/* Receives text, on the thread and during the call that it was passed to. A function that fails
 * writes the cause to the sink named `error`. */
typedef struct jm_sink {
    void* state;
    void (*write)(void* state, jm_text text);
} jm_sink;

/* A file that the host has read. Plugins quote `name` in messages and never open it. */
typedef struct jm_file {
    jm_text name;
    jm_text content;
} jm_file;

/* One parameter's value, already checked against its declaration. */
typedef struct jm_setting {
    uint32_t size;
    uint32_t given; /* 1 if the user chose the value, 0 if it is the default. */
    jm_text key;
    jm_text text;    /* Empty for a parameter with no default that the user left alone. */
    double number;   /* The value of an integer or a real; 0 or 1; or the index of a choice. */
    jm_text content; /* The content of a file parameter, whose name is in `text`. */
} jm_setting;

/* One entry for every declared parameter, in their order. */
typedef struct jm_settings {
    const jm_setting* items;
    uint64_t count;
} jm_settings;

/* Points to the setting of that parameter, counted from 0. Use this, since `items[index]` would
 * miss it under a later host whose jm_setting has grown. */
#define JM_SETTING(settings, index) \
    ((const jm_setting*)((const char*)(settings).items + (index) * (settings).items->size))

/* Row-major numbers. */
typedef struct jm_matrix {
    const double* values;
    uint64_t rows;
    uint64_t columns;
} jm_matrix;

enum {
    JM_MUTATION = 0,
    JM_RUIN_RECREATE = 1,
    JM_LOCAL_SEARCH = 2, /* Never returns a worse solution. */
    JM_CROSSOVER = 3,
    /* Gives up a resource, such as a vehicle or a bin. At a finite violation price it may leave
     * violation for the other heuristics to repair. It changes nothing when none can be spared. */
    JM_REDUCTION = 4,
    /* Offers a solution's neighbours to the Pareto archive and leaves the solution as it is. These
     * come last in a domain's list, and solvers of one objective do not see them. */
    JM_EXPLORATION = 5
};

enum {
    JM_USES_INTENSITY = 1,
    JM_USES_DEPTH = 2,
    JM_USES_CUTOFF = 4,         /* It undoes a move that exceeds the cutoff by itself. */
    JM_USES_VIOLATION_PRICE = 8 /* It trades violation against cost when given a finite price. */
};

/* All that a solver behind the barrier knows of a heuristic. */
typedef struct jm_heuristic {
    uint32_t kind;
    uint32_t uses; /* JM_USES_* bits. */
} jm_heuristic;

enum {
    JM_WEIGHTED_SUM = 0, /* The sum of weight * objective. */
    JM_TCHEBYCHEFF = 1   /* The largest weight * (objective - ideal). */
};

/* Turns objectives, all minimised, into one number. Both arrays have one entry per objective. */
typedef struct jm_preference {
    uint32_t size;
    uint32_t scalarisation;
    const double* weights;
    const double* ideal; /* Null means the origin. */
} jm_preference;

/* Features that mean the same in every domain, and the tables that carry them. */
#define JM_FEATURE_DISTANCE "distance"
#define JM_FEATURE_POSITION_DISTANCE "position_distance"
#define JM_FEATURE_COST_SCALE "cost_scale"
#define JM_FEATURE_PARTS "parts"
#define JM_TABLE_DISTANCE "distance/1"
#define JM_TABLE_POSITION_DISTANCE "position_distance/1"
#define JM_TABLE_COST_SCALE "cost_scale/1"
#define JM_TABLE_PARTS "parts/1"

/* Features that reveal the instance. A domain names its own matrices besides these. */
#define JM_FEATURE_HEURISTIC_NAMES "heuristic_names"
#define JM_FEATURE_SEQUENCES "sequences"
#define JM_TABLE_HEURISTIC_NAMES "heuristic_names/1"
#define JM_TABLE_SEQUENCES "sequences/1"
#define JM_TABLE_MATRICES "matrices/1"

#endif
