#include "routing/files/vrplib_fleet.hpp"

#include <fmt/format.h>

#include <map>
#include <tuple>

#include "formats/text.hpp"

namespace routing {
namespace {

class VrplibFleet {
public:
    VrplibFleet(const formats::Tsplib& file, RawInstance& source)
        : file_(file), source_(source), scale_(file.number("SCALE").value_or(1)) {}

    void read() {
        read_limit();
        RawVehicle& usual = source_.fleet.front();
        usual.capacities.assign(source_.loads.size(), file_.number("CAPACITY"));
        // Published files write a DISTANCE of 0 for no limit.
        if (const double limit = file_.number("DISTANCE").value_or(0); limit > 0) {
            const bool served =
                std::ranges::any_of(source_.service, [](double time) { return time > 0; });
            (served ? usual.max_duration : usual.max_length) = limit * scale_;
        }
        read_numbers("VEHICLES_MAX_DURATION", &RawVehicle::max_duration, scale_);
        read_numbers("VEHICLES_MAX_DISTANCE", &RawVehicle::max_length, scale_);
        read_numbers("VEHICLES_FIXED_COST", &RawVehicle::fixed_cost, 1);
        read_numbers("VEHICLES_UNIT_DISTANCE_COST", &RawVehicle::distance_cost, 1);
        read_capacities();
        read_depots();
        read_allowed_clients();
        if (!vehicles_.empty()) {
            group();
        }
        if (!file_.has("VEHICLES_DEPOT_SECTION") && source_.depots.size() > 1) {
            start_at_every_depot();
        }
    }

private:
    static constexpr int most_listed = 100'000;

    void read_limit() {
        if (file_.has("VEHICLES")) {
            source_.vehicles = formats::to_integer(file_.text("VEHICLES"));
            if (source_.vehicles.value_or(0) < 1) {
                file_.fail("VEHICLES", fmt::format("VEHICLES: {} is not a whole number from 1 up",
                                                   formats::in_quotes(file_.text("VEHICLES"))));
            }
        }
    }

    // Calls `read` with each vehicle and the rest of its line, from which that removes all.
    template <class Read>
    void each_line(const std::string& section, const Read& read) {
        if (!file_.has(section)) {
            return;
        }
        std::vector<std::string_view> lines;
        for (std::string_view body = file_.text(section); !body.empty();) {
            if (const std::string_view line = formats::trim(formats::take_line(body));
                !line.empty()) {
                lines.push_back(line);
            }
        }
        const int count = source_.vehicles.value_or(static_cast<int>(lines.size()));
        if (std::ssize(lines) != count || count == 0 || count > most_listed) {
            file_.fail(section, fmt::format("{} has {} lines; it needs one for each of the "
                                            "VEHICLES, of which there may be {}",
                                            section, lines.size(), most_listed));
        }
        source_.vehicles = count;
        vehicles_.resize(count, source_.fleet.front());
        std::vector<bool> seen(count);
        for (std::string_view line : lines) {
            const std::string_view token = formats::take_token(line);
            const int number = formats::to_integer(token).value_or(0);
            if (number < 1 || number > count || seen[number - 1]) {
                file_.fail_at(token,
                              fmt::format("{}: expected a new vehicle from 1 to {}, but found {}",
                                          section, count, formats::in_quotes(token)));
            }
            seen[number - 1] = true;
            read(vehicles_[number - 1], line);
            if (const std::string_view extra = formats::take_token(line); !extra.empty()) {
                file_.fail_at(extra, fmt::format("{}: the line goes on with {}", section,
                                                 formats::in_quotes(extra)));
            }
        }
    }

    void read_numbers(const std::string& keyword, std::optional<double> RawVehicle::* member,
                      double factor) {
        if (const std::optional<double> value = file_.number(keyword)) {
            source_.fleet.front().*member = *value * factor;
            for (RawVehicle& vehicle : vehicles_) {
                vehicle.*member = *value * factor;
            }
        }
        const std::string section = keyword + "_SECTION";
        each_line(section, [&](RawVehicle& vehicle, std::string_view& line) {
            vehicle.*member = file_.value_of(formats::take_token(line), section, 0) * factor;
        });
    }

    void read_capacities() {
        const std::string section = "CAPACITY_SECTION";
        each_line(section, [&](RawVehicle& vehicle, std::string_view& line) {
            for (std::optional<double>& capacity : vehicle.capacities) {
                capacity = file_.value_of(formats::take_token(line), section, 0);
            }
        });
    }

    void read_depots() {
        const std::string section = "VEHICLES_DEPOT_SECTION";
        each_line(section, [&](RawVehicle& vehicle, std::string_view& line) {
            const std::string_view token = formats::take_token(line);
            vehicle.start = file_.node_of(token, section, source_.nodes()) - 1;
            if (!source_.is_depot(vehicle.start)) {
                file_.fail_at(token,
                              fmt::format("{}: node {} is not in DEPOT_SECTION", section, token));
            }
        });
    }

    void read_allowed_clients() {
        const std::string section = "VEHICLES_ALLOWED_CLIENTS_SECTION";
        each_line(section, [&](RawVehicle& vehicle, std::string_view& line) {
            if (static_cast<double>(vehicles_.size()) * source_.nodes() > 1e9) {
                file_.fail(section,
                           section + " is beyond the limit of 1e9 pairs of vehicle and node");
            }
            vehicle.barred.assign(source_.nodes(), true);
            for (const int position : source_.depots) {
                vehicle.barred[position] = false;
            }
            for (std::string_view token; !(token = formats::take_token(line)).empty();) {
                vehicle.barred[file_.node_of(token, section, source_.nodes()) - 1] = false;
            }
            if (std::ranges::count(vehicle.barred, true) == 0) {
                vehicle.barred.clear();
            }
        });
    }

    void group() {
        const auto facts = [](const RawVehicle& own) {
            return std::tie(own.capacities, own.fixed_cost, own.distance_cost, own.start,
                            own.max_length, own.max_duration, own.barred);
        };
        std::vector<RawVehicle>& fleet = source_.fleet;
        std::vector<Vehicle>& known = source_.metadata.fleet;
        fleet.clear();
        for (int number = 1; const RawVehicle& vehicle : vehicles_) {
            const std::size_t kind =
                std::ranges::find(fleet, facts(vehicle), facts) - fleet.begin();
            if (kind == fleet.size()) {
                check_kinds(kind + 1);
                fleet.push_back(vehicle);
                known.push_back({fmt::format("vehicle {}", number)});
            }
            known[kind].numbers.push_back(number++);
            fleet[kind].count = static_cast<int>(known[kind].numbers.size());
        }
    }

    // The file does not say where each vehicle stands, so any may start anywhere.
    void start_at_every_depot() {
        if (!vehicles_.empty()) {
            file_.fail("DEPOT_SECTION",
                       "with several depots and sections about the vehicles, "
                       "VEHICLES_DEPOT_SECTION must say where each starts");
        }
        check_kinds(source_.depots.size());
        source_.fleet.resize(source_.depots.size(), RawVehicle(source_.fleet.front()));
        for (std::size_t kind = 0; kind < source_.depots.size(); ++kind) {
            source_.fleet[kind].start = source_.depots[kind];
            source_.metadata.fleet.push_back({fmt::format("from depot {}", kind + 1)});
        }
    }

    void check_kinds(std::size_t kinds) const {
        if (kinds > max_kinds) {
            file_.fail(
                "VEHICLES",
                fmt::format("the fleet is beyond the limit of {} kinds of vehicle", max_kinds));
        }
    }

    const formats::Tsplib& file_;
    RawInstance& source_;
    double scale_;
    std::vector<RawVehicle> vehicles_;  // One for each, once a section has listed them.
};

}  // namespace

void read_vrplib_fleet(const formats::Tsplib& file, RawInstance& source) {
    VrplibFleet(file, source).read();
}

}  // namespace routing
