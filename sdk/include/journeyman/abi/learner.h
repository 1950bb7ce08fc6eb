/* How a learner is trained. It searches through its jm_solver, like an expert. Everything here runs
 * on the thread that calls `train`, and lives until `train` returns. Since 1.1, any thread may call
 * `open_given`, `generate`, `release`, `describe`, `study` and `study_for`. When a host
 * function fails, return its status from `train`: the host knows the cause. */
#ifndef JOURNEYMAN_ABI_LEARNER_H
#define JOURNEYMAN_ABI_LEARNER_H

#include "solver.h"

#define JM_TABLE_TRAINER "trainer/1"

typedef struct jm_training {
    uint32_t size;
    void* host;
    jm_settings settings;
    uint64_t seed;
    double seconds;            /* The time allowed; infinite if the user set none. */
    const jm_file* from;       /* A model to start from, or null. */
    const jm_file* shipped;    /* The learner's installed model for any domain, or null. */
    const jm_file* checkpoint; /* The last checkpoint when resuming, or null. */

    /* Whether the time is up or the user has interrupted. Save what there is, and return. */
    uint32_t (*should_stop)(void* host);
    void (*progress)(void* host, jm_text activity, double share_done);
    void (*metric)(void* host, jm_text name, double value); /* Shown beside the progress. */
    void (*warn)(void* host, jm_text message);
    /* Each replaces the previous one atomically. */
    jm_status (*save_model)(void* host, jm_text content);
    jm_status (*save_checkpoint)(void* host, jm_text content);
    /* The outcome, as a JSON object and as text for people. */
    jm_status (*report)(void* host, jm_text json, jm_text text);

    const void* (*table)(void* host, jm_text name);

    /* Since 1.1. */
    uint32_t threads;              /* How many the user allows. */
    double (*elapsed)(void* host); /* On the clock that `seconds` is of. */
} jm_training;

typedef struct jm_trainer {
    uint32_t size;
    jm_parameters parameters;
    jm_status (*train)(const jm_training* training, jm_sink error);
} jm_trainer;

typedef struct jm_run_info {
    uint32_t size;
    const jm_brief* brief; /* Its `grants` lists the features recorded with the steps. */
    const jm_text* heuristic_names;
    jm_text domain; /* These label reports and models. */
    jm_text heuristic_set;
    jm_text instance;
    jm_text instance_hash;
    jm_text solver;
    uint64_t recorded_steps;
    /* The best reached, minimised; the first where there are several. Infinite if infeasible. */
    double objective;
    double violation; /* The least reached. */
} jm_run_info;

enum { JM_UNJUDGED = 2 }; /* Beside JM_REJECTED and JM_ACCEPTED. */

/* Consecutive steps as columns. Steps of one window follow each other without a gap or a jump. */
typedef struct jm_steps {
    uint32_t size;
    uint64_t count;
    const uint64_t* window;
    const uint64_t* chain; /* Steps that share a verdict. */
    const uint32_t* heuristic;
    const uint8_t* verdict;
    const uint8_t* survey;
    const double* intensity;
    const double* depth;
    const double* cost_before;
    const double* cost_after; /* NaN where the domain abandoned the call. */
    const double* duration;
    const double* progress;
    const double* distance; /* From input to output. NaN where the domain has none. */
    const double* position_distance;
} jm_steps;

/* The finished runs that the user chose to train on, then those that `practise` has added. */
#define JM_TABLE_RECORDS "records/1"
typedef struct jm_training_records {
    uint32_t size;
    uint64_t (*count)(void* host);
    const jm_run_info* (*info)(void* host, uint64_t run); /* Null past the last. */
    /* Reads a batch from the run's `first` recorded step on; `count` is 0 at the end. The columns
     * live until the next read. */
    jm_status (*read)(void* host, uint64_t run, uint64_t first, jm_steps* steps);
} jm_training_records;

/* A loaded instance. */
typedef struct jm_exercise jm_exercise;

/* Its texts live as long as the exercise. */
typedef struct jm_exercise_info {
    uint32_t size;
    uint32_t objective_count;
    jm_text name;
    jm_text hash;      /* As in jm_run_info. */
    jm_text signature; /* As in jm_brief. */
} jm_exercise_info;

typedef struct jm_practice_request {
    uint32_t size;
    uint32_t record;
    jm_text solver;       /* Empty means the domain's recommendation. */
    jm_text settings;     /* KEY=VALUE, one a line. */
    const jm_file* model; /* May be null. */
    uint64_t seed;
    uint64_t steps; /* The budget, unless zero. */
    double seconds;
} jm_practice_request;

/* Instances to learn on. */
#define JM_TABLE_PRACTICE "practice/1"
typedef struct jm_training_practice {
    uint32_t size;
    uint64_t (*given)(void* host); /* How many instances the user gave. */
    jm_status (*open_given)(void* host, uint64_t index, jm_exercise** exercise);
    /* The instance of a run in the records. Gives null, and warns, where it cannot be loaded. */
    jm_status (*open_recorded)(void* host, uint64_t run, jm_exercise** exercise);
    uint32_t (*generates)(void* host); /* Whether the user named a domain that has a generator. */
    jm_status (*generate)(void* host, uint64_t instance_size, uint64_t seed,
                          jm_exercise** exercise);
    void (*release)(void* host, jm_exercise* exercise);
    jm_status (*describe)(void* host, jm_exercise* exercise, jm_exercise_info* info);
    /* Has a solver search, and adds the run to the records. */
    jm_status (*practise)(void* host, jm_exercise* exercise, const jm_practice_request* request,
                          uint64_t* run);
    /* Calls `work` with a search under the learner's own grants, so that it can read features,
     * score sequences and run children. Zero steps mean an unlimited budget, without children. */
    jm_status (*study)(void* host, jm_exercise* exercise, uint64_t steps, uint64_t seed,
                       jm_status (*work)(void* state, const jm_search* search, jm_sink error),
                       void* state);
    /* Since 1.1. As `study`, with a budget in seconds of the calling thread's CPU time. */
    jm_status (*study_for)(void* host, jm_exercise* exercise, double seconds, uint64_t seed,
                           jm_status (*work)(void* state, const jm_search* search, jm_sink error),
                           void* state);
} jm_training_practice;

#endif
