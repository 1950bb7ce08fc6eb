/* A domain's optional tables. Functions that take a context run on its thread and draw no random
 * numbers from it; the others run on any thread. */
#ifndef JOURNEYMAN_ABI_DOMAIN_TABLES_H
#define JOURNEYMAN_ABI_DOMAIN_TABLES_H

#include "domain.h"

/* JM_TABLE_DISTANCE: the share of their structure in which two solutions differ, in [0, 1].
 * JM_TABLE_POSITION_DISTANCE: how many elements stand in another place. */
typedef struct jm_domain_distance {
    uint32_t size;
    jm_status (*between)(jm_context* context, const jm_solution* a, const jm_solution* b,
                         double* distance, jm_sink error);
} jm_domain_distance;

/* JM_TABLE_COST_SCALE: the size of a typical small move, in the first objective's units. */
typedef struct jm_domain_cost_scale {
    uint32_t size;
    jm_status (*of)(const jm_instance* instance, double* scale, jm_sink error);
} jm_domain_cost_scale;

/* JM_TABLE_PARTS: lets threads improve disjoint parts of one solution. */
typedef struct jm_domain_parts {
    uint32_t size;
    /* Confines heuristics to one of `count` parts, in this solution and its copies, which keep
     * valuing the whole. Equal solutions divide alike for equal seeds. Sets `divided` to 0, and
     * changes nothing, if the solution is too small for that. */
    jm_status (*divide)(jm_context* context, jm_solution* solution, uint32_t part, uint32_t count,
                        uint64_t seed, uint32_t* divided, jm_sink error);
    /* Takes part i from parts[i]. The result is none of them, and is not confined. */
    jm_status (*combine)(jm_context* context, const jm_solution* const* parts, uint32_t count,
                         jm_solution* result, jm_value* value, jm_sink error);
} jm_domain_parts;

/* JM_TABLE_MATRICES: named instance features, such as "coordinates" and "demands". */
typedef struct jm_domain_matrices {
    uint32_t size;
    jm_text names; /* Separated by '|'. */
    /* The matrix lives as long as the instance. JM_BAD_INPUT says why this instance lacks it. */
    jm_status (*get)(const jm_instance* instance, jm_text name, jm_matrix* matrix, jm_sink error);
} jm_domain_matrices;

/* JM_TABLE_SEQUENCES: solutions as integers, in a layout that the domain documents. */
typedef struct jm_domain_sequences {
    uint32_t size;
    /* `items` lives until the context's next call. */
    jm_status (*encode)(jm_context* context, const jm_solution* solution, const int32_t** items,
                        uint64_t* length, jm_sink error);
    /* JM_BAD_INPUT if the sequence is no solution. */
    jm_status (*decode)(jm_context* context, const int32_t* items, uint64_t length,
                        jm_solution* solution, jm_value* value, jm_sink error);
} jm_domain_sequences;

#define JM_TABLE_GENERATOR "generator/1"
typedef struct jm_domain_generator {
    uint32_t size;
    jm_parameters parameters;
    /* Writes an instance file. Equal arguments give equal files. */
    jm_status (*generate)(uint64_t instance_size, uint64_t seed, jm_settings settings,
                          jm_sink output, jm_sink error);

    /* Since 1.1. See jm_plugin.user. */
    jm_status (*user_generate)(void* user, uint64_t instance_size, uint64_t seed,
                               jm_settings settings, jm_sink output, jm_sink error);
} jm_domain_generator;

/* For files that hold many instances, among which the parameter `instance` picks. */
#define JM_TABLE_CATALOGUE "catalogue/1"
typedef struct jm_domain_catalogue {
    uint32_t size;
    /* One write for each label, and none if the files hold a single instance. */
    jm_status (*labels)(const jm_file* files, uint32_t count, jm_sink output, jm_sink error);
} jm_domain_catalogue;

#define JM_TABLE_DESCRIPTION "description/1"
typedef struct jm_domain_description {
    uint32_t size;
    /* A JSON object, whose members join the solution's entry in the output. The names
     * "objectives", "feasible", "file" and "journeyman" are the host's. */
    jm_status (*json)(jm_context* context, const jm_solution* solution, jm_sink output,
                      jm_sink error);
    /* A few lines for the terminal. */
    jm_status (*summary)(jm_context* context, const jm_solution* solution, jm_sink output,
                         jm_sink error);
} jm_domain_description;

/* A picture of points and lines. Each line may have a table, such as a driver's list of stops. */
typedef struct jm_canvas {
    uint32_t size;
    void* state;
    /* Points are numbered from 0 as they come. y points up. */
    void (*point)(void* state, double x, double y, jm_text label, uint32_t prominent);
    /* With no points, the line has only its table. */
    void (*line)(void* state, const uint32_t* points, uint64_t count, jm_text title);
    /* A row of the last line's table. Its first row is the heading. */
    void (*row)(void* state, const jm_text* cells, uint64_t count);
} jm_canvas;

#define JM_TABLE_DRAWING "drawing/1"
typedef struct jm_domain_drawing {
    uint32_t size;
    jm_status (*draw)(jm_context* context, const jm_solution* solution, const jm_canvas* canvas,
                      jm_sink error);
} jm_domain_drawing;

#endif
