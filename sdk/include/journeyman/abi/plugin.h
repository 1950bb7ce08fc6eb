/* How a library presents itself. Everything reached from here lives as long as the library, may be
 * read from any thread, and must be cheap to produce: the host reads it for every command. */
#ifndef JOURNEYMAN_ABI_PLUGIN_H
#define JOURNEYMAN_ABI_PLUGIN_H

#include "base.h"

enum { JM_BOOLEAN = 0, JM_INTEGER = 1, JM_REAL = 2, JM_CHOICE = 3, JM_STRING = 4, JM_FILE = 5 };

enum {
    /* A domain's parameter that changes how it searches and not the problem, so that runs which
     * differ only in it are compared with each other. */
    JM_SEARCH_ONLY = 1,
    /* A trainer's file parameter that takes several names, parted by commas. Each file after the
     * first has a setting of the same key, after those of all parameters. Since 1.1. */
    JM_SEVERAL_FILES = 2
};

typedef struct jm_parameter {
    uint32_t size;
    uint32_t type;
    jm_text key;
    jm_text help;
    jm_text default_value; /* As a user would type it. Empty for none. */
    jm_text choices;       /* Separated by '|'. */
    double minimum;        /* Inclusive bounds of an integer or a real. */
    double maximum;
    uint64_t traits; /* Those above, or 0. */
} jm_parameter;

typedef struct jm_parameters {
    const jm_parameter* items;
    uint64_t count;
} jm_parameters;

enum {
    JM_DOMAIN = 0, /* Has JM_TABLE_DOMAIN. */
    JM_EXPERT = 1, /* Has JM_TABLE_SOLVER. */
    JM_LEARNER = 2 /* Has JM_TABLE_SOLVER and JM_TABLE_TRAINER. */
};

typedef struct jm_plugin {
    /* These three keep their place in every major version. */
    uint32_t size;
    uint32_t abi_major;
    uint32_t abi_minor;

    uint32_t kind;
    jm_text name; /* Lower-case letters, digits, '-' and '_'. */
    jm_text version;
    jm_text summary;
    jm_parameters parameters;

    /* The table of that name, or null. */
    const void* (*table)(jm_text name);

    /* Since 1.1, for plugins that are made at run time and share their functions. The host hands
     * `user` back in each request, and to each function named `user_...`. Where one of those is
     * not null, it is called in place of its namesake, which may then be null. */
    void* user;
    const void* (*user_table)(void* user, jm_text name);
} jm_plugin;

#ifdef __cplusplus
#define JM_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define JM_EXPORT __attribute__((visibility("default")))
#endif

/* The one symbol that a plugin exports. It may be called any number of times. */
JM_EXPORT const jm_plugin* journeyman_plugin(void);

#endif
