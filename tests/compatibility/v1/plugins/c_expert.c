/* An expert in plain C: it calls the heuristics in turn, and keeps what is no worse. Put your own
 * strategy in its place; journeyman/abi/solver.h says what it may do. */
#include <journeyman/abi/solver.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct jm_strategy {
    double intensity;
};

static const jm_parameter parameters[] = {{.size = sizeof(jm_parameter),
                                           .type = JM_REAL,
                                           .key = JM_TEXT("intensity"),
                                           .help = JM_TEXT("How strongly to mutate."),
                                           .default_value = JM_TEXT("0.2"),
                                           .minimum = 0,
                                           .maximum = 1}};

static jm_status create(const jm_solver_request* request, jm_strategy** strategy, jm_sink error) {
    *strategy = malloc(sizeof **strategy);
    if (*strategy == NULL) {
        error.write(error.state, (jm_text)JM_TEXT("out of memory"));
        return JM_FAULT;
    }
    /* Settings stand in the order of the parameters. */
    (*strategy)->intensity = JM_SETTING(request->settings, 0)->number;
    return JM_OK;
}

static void destroy(jm_strategy* strategy) { free(strategy); }

/* It may run on several threads at once. The host keeps the best solution, and ends the search by
 * answering JM_STOP. */
static jm_status run(const jm_strategy* strategy, const jm_search* search, jm_sink error) {
    enum { current, candidate };
    jm_call call = {.size = sizeof call,
                    .source = current,
                    .target = candidate,
                    .mate = current,
                    .intensity = strategy->intensity,
                    .depth = 0.2,
                    .cutoff = INFINITY,
                    .violation_price = INFINITY};
    jm_outcome outcome = {.size = sizeof outcome};
    jm_status status = search->construct(search->host, current, NULL, &outcome);
    double cost = outcome.cost;
    while (status == JM_OK && (status = search->apply(search->host, &call, &outcome)) == JM_OK) {
        search->judge(search->host, outcome.cost <= cost ? JM_ACCEPTED : JM_REJECTED);
        if (outcome.cost <= cost) {
            cost = outcome.cost;
            status = search->swap(search->host, current, candidate);
        }
        call.heuristic = (call.heuristic + 1) % search->brief->heuristic_count;
    }
    (void)error; /* The host knows why its own functions fail. */
    return status;
}

static const void* table(jm_text name) {
    static const jm_solver solver = {.size = sizeof(jm_solver),
                                     .traits = JM_SINGLE_OBJECTIVE,
                                     .create = create,
                                     .destroy = destroy,
                                     .run = run};
    const jm_text own = JM_TEXT(JM_TABLE_SOLVER);
    return name.length == own.length && memcmp(name.data, own.data, own.length) == 0 ? &solver
                                                                                     : NULL;
}

const jm_plugin* journeyman_plugin(void) {
    static const jm_plugin plugin = {.size = sizeof(jm_plugin),
                                     .abi_major = JM_ABI_MAJOR,
                                     .abi_minor = JM_ABI_MINOR,
                                     .kind = JM_EXPERT,
                                     .name = JM_TEXT("v1_c_expert"),
                                     .version = JM_TEXT("1.0"),
                                     .summary = JM_TEXT("Calls the heuristics in turn"),
                                     .parameters = {parameters, 1},
                                     .table = table};
    return &plugin;
}
