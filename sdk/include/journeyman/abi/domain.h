/* What every domain provides. Only the host calls these functions.
 *
 * An instance is immutable and shared between threads. A context belongs to one thread at a time,
 * and a solution to the context that made it. Solutions are destroyed before their context, and
 * contexts before their instance. */
#ifndef JOURNEYMAN_ABI_DOMAIN_H
#define JOURNEYMAN_ABI_DOMAIN_H

#include "plugin.h"

#define JM_TABLE_DOMAIN "domain/1"

typedef struct jm_instance jm_instance;
typedef struct jm_context jm_context;
typedef struct jm_solution jm_solution;

enum {
    JM_FOREIGN = 0,   /* Not files for this domain. */
    JM_READABLE = 1,  /* It could read them, but they do not say which problem they pose. */
    JM_RECOGNISED = 2 /* They name this domain's problem. */
};

#define JM_NO_FILE UINT32_MAX

/* The numbers in an instance's file, or a file parameter's, that is an array: one that the caller
 * gave in memory, or a NumPy file of up to two dimensions. The file's content is in NumPy's format
 * either way. One dimension makes one column. The numbers may be infinite or NaN. */
typedef struct jm_array {
    uint32_t size;
    uint32_t file; /* Its place among the files, or JM_NO_FILE for a parameter's. */
    jm_text name;  /* The file's name, or the parameter's key. */
    jm_matrix matrix;
} jm_array;

typedef struct jm_load_request {
    uint32_t size;
    uint32_t file_count;
    const jm_file* files;
    jm_settings settings;
    jm_sink warnings; /* One write per warning. */

    /* Since 1.1. */
    void* user; /* jm_plugin.user. */
    const jm_array* arrays;
    uint64_t array_count;
} jm_load_request;

enum { JM_MINIMISE = 0, JM_MAXIMISE = 1 };

typedef struct jm_objective {
    uint32_t size;
    uint32_t sense;
    jm_text name;
    jm_text unit;
} jm_objective;

/* Lives as long as its instance. */
typedef struct jm_instance_info {
    uint32_t size;
    uint32_t objective_count;
    const jm_objective* objectives;
    uint64_t heuristic_count; /* From 1 to 1,024. */
    const jm_heuristic* heuristics;
    const jm_text* heuristic_names;
    jm_text heuristic_set; /* Such as "classic". May be empty. */
    jm_text name;          /* Empty means the files' names. */
    /* A cost per unit of violation so high that solvers which know nothing of violation put
     * feasibility first. */
    double prohibitive_price;
    uint64_t dimension; /* Its size, as in customers or variables. Zero if it has none. */

    /* Since 1.1. Tells apart whatever the domain loaded besides its files and settings, such as
     * code that they name. It enters the instance's hash. May be empty. */
    jm_text inputs_hash;
} jm_instance_info;

/* What a context may ask of the host, during `construct` and `apply` only. Outlives the context.
 * Objectives are in their natural sign. */
typedef struct jm_domain_host {
    uint32_t size;
    void* state;
    /* Whether to return at once, with a valid solution. Takes tens of nanoseconds. */
    uint32_t (*expired)(void* state);
    /* Whether a feasible solution with these objectives would enter the Pareto archive. */
    uint32_t (*wanted)(void* state, const double* objectives);
    /* Offers the archive a feasible solution of this context, which the host copies. Before it
     * returns, it may call this context's `create`, `copy` and `destroy` for the archive's own
     * solutions, so those must leave a running heuristic's scratch and solutions alone. */
    void (*offer)(void* state, const jm_solution* solution, const double* objectives);
} jm_domain_host;

/* One call of a heuristic. Its priced cost is the objective under the preference, plus the
 * violation times its price, or times the instance's prohibitive price where that is infinite.
 * Costs, cutoffs and preferences are of minimised objectives. */
typedef struct jm_move {
    uint32_t size;
    uint32_t heuristic;
    double intensity; /* Both in [0, 1]. */
    double depth;
    /* Infinite unless the heuristic has JM_USES_CUTOFF. Where the priced cost would end above it,
     * leave the solution as it was and set `abandoned`. */
    double cutoff;
    double violation_price;          /* Infinite means: lower violation first, and never add any. */
    const jm_preference* preference; /* Null where there is one objective. */
    const jm_solution* mate;         /* A crossover's second parent; never the solution itself. */
} jm_move;

/* The host presets `violation` and `abandoned` to 0, and `work` to 1. */
typedef struct jm_value {
    uint32_t size;
    uint32_t abandoned;
    double* objectives; /* The host's array, to fill in the natural sign. */
    double violation;   /* Zero when feasible, otherwise positive. */
    uint64_t work;      /* The call's effort, in units that do not depend on the machine. */
} jm_value;

/* Since 1.1, `recognise`, `write`, `read` and `evaluate` may be null. A domain without `recognise`
 * is used only when it is named. */
typedef struct jm_domain {
    uint32_t size;
    jm_text recommended_solver; /* May be empty. */
    /* File extensions that `write` knows, separated by '|'. The first is the domain's own form,
     * which the store keeps. Not read where `write` is null. */
    jm_text formats;

    /* Any thread. `recognise` only glances at the files, and never fails. */
    uint32_t (*recognise)(const jm_file* files, uint32_t count);
    jm_status (*load)(const jm_load_request* request, jm_instance** instance, jm_sink error);
    void (*unload)(jm_instance* instance);
    const jm_instance_info* (*info)(const jm_instance* instance);
    jm_status (*open)(const jm_instance* instance, const jm_domain_host* host, uint64_t seed,
                      jm_context** context, jm_sink error);

    /* The context's thread. Only `construct`, `apply` and `read` may draw random numbers or change
     * what later calls do, so that recording never changes a search. */
    void (*close)(jm_context* context);
    /* A blank solution, which is only filled or destroyed. */
    jm_status (*create)(jm_context* context, jm_solution** solution, jm_sink error);
    void (*destroy)(jm_context* context, jm_solution* solution);
    jm_status (*copy)(jm_context* context, const jm_solution* from, jm_solution* to, jm_sink error);
    /* Copies from another context, which is idle. Other threads may be reading `from` too. */
    jm_status (*adopt)(jm_context* context, const jm_solution* from, jm_solution* to,
                       jm_sink error);
    jm_status (*equal)(jm_context* context, const jm_solution* a, const jm_solution* b,
                       uint32_t* same, jm_sink error);

    jm_status (*construct)(jm_context* context, const jm_preference* preference,
                           jm_solution* solution, jm_value* value, jm_sink error);
    /* Changes the solution in place. `value` need not be filled when the move is abandoned. */
    jm_status (*apply)(jm_context* context, const jm_move* move, jm_solution* solution,
                       jm_value* value, jm_sink error);
    /* Values a solution from scratch, trusting nothing that is cached in it. */
    jm_status (*recompute)(jm_context* context, const jm_solution* solution, jm_value* value,
                           jm_sink error);

    jm_status (*write)(jm_context* context, const jm_solution* solution, jm_text format,
                       jm_sink output, jm_sink error);
    /* Reads a solution to start from, fitting it to the instance if need be. */
    jm_status (*read)(jm_context* context, const jm_file* file, jm_solution* solution,
                      jm_value* value, jm_sink warnings, jm_sink error);
    /* Values a solution file exactly as it stands, with one write for each rule that it breaks. */
    jm_status (*evaluate)(jm_context* context, const jm_file* file, jm_value* value,
                          jm_sink violations, jm_sink error);

    /* Since 1.1. See jm_plugin.user. */
    uint32_t (*user_recognise)(void* user, const jm_file* files, uint32_t count);
} jm_domain;

#endif
