#include "store/training_queries.hpp"

namespace journeyman {

Statement select_repetition_key(Database& database, std::int64_t run) {
    return database.query(
        "SELECT budget_steps IS NULL, json_array(instance_hash, domain_settings, solver_hash, "
        "  solver_settings, model_hash, start_hash, seed, threads, steps, objective) FROM runs "
        "WHERE id = ? AND status = 'finished' AND recorded_steps > 0",
        run);
}

Statement select_recorded_run(Database& database, std::int64_t run) {
    return database.query(
        "SELECT signature, "
        "  (SELECT group_concat(value, '|') FROM json_each(recorded_features)), "
        "  domain, heuristic_set, instance, instance_hash, solver, recorded_steps, "
        "  iif(decomposer IS NULL, (SELECT count(*) FROM objectives WHERE run = id), 1), "
        "  best NOT NULL, iif(sense = 'max', -best, best), violation "
        "FROM runs JOIN objectives ON run = id AND number = 0 WHERE id = ?",
        run);
}

Statement select_heuristics(Database& database, std::int64_t run) {
    return database.query(
        "SELECT name, kind, uses FROM heuristics WHERE run = ? ORDER BY heuristic", run);
}

Statement select_steps(Database& database, std::int64_t run, std::int64_t after_thread,
                       std::int64_t after_step, std::size_t limit, std::size_t offset) {
    return database.query(
        "SELECT thread, step, \"window\", chain, heuristic, accepted, survey, intensity, "
        "depth, cost_before, cost_after, duration, progress, distance, position_distance "
        "FROM steps WHERE run = ? AND (thread, step) > (?, ?) ORDER BY thread, step "
        "LIMIT ? OFFSET ?",
        run, after_thread, after_step, limit, offset);
}

}  // namespace journeyman
