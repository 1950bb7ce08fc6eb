#include <fmt/format.h>

#include "formats/matrix_order.hpp"
#include "tours/domain.hpp"
#include "tours/files/generators.hpp"

namespace {

class Tsp : public tour::Domain {
public:
    static jm::DomainAbout about() {
        jm::DomainAbout about =
            describe("tsp", "The shortest closed tour through all nodes", "memetic");
        about.plugin.parameters.push_back(
            jm::parameter::file("matrix",
                                "Distances or times in place of the instance's own: a square "
                                "table, a table of pairs, or the JSON of OSRM or Google."));
        about.plugin.parameters.push_back(formats::matrix_order_parameter());
        about.plugin.parameters.push_back(jm::parameter::search_only(
            jm::parameter::choice("heuristics", "modern", "modern|classic",
                                  "The strongest moves that we know, or HyFlex's thirteen.")));
        about.generator_parameters = {layouts::layout_parameter(), layouts::roads_parameter()};
        return about;
    }

    static std::uint32_t recognise(jm::Files files) {
        const tour::FileSummary summary =
            files.size() == 1 ? tour::summarise_file(files[0]) : tour::FileSummary{};
        if (summary.layers != 1) {
            return JM_FOREIGN;
        }
        return summary.named ? JM_RECOGNISED : JM_READABLE;
    }

    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& settings) {
        return tour::generate_tsplib(size, seed, settings.choice<layouts::Layout>("layout"),
                                     settings.choice<layouts::Roads>("roads"));
    }

    Tsp(jm::Files files, const jm::Settings& settings, jm::Sink warn)
        : Domain(read(files, settings, warn), settings.choice<HeuristicSet>("heuristics")) {}

private:
    static std::vector<tour::Layer> read(jm::Files files, const jm::Settings& settings,
                                         jm::Sink warn) {
        std::vector<tour::Layer> layers = tour::read_layers(files, settings, warn, true);
        if (layers.size() != 1) {
            throw jm::BadInput(
                fmt::format("tsp has one objective, but the input gives {}; use --domain motsp",
                            layers.size()));
        }
        return layers;
    }
};

}  // namespace

JOURNEYMAN_DOMAIN(Tsp)
