#include "tours/domain.hpp"
#include "tours/files/generators.hpp"

namespace {

class Motsp : public tour::Domain {
public:
    static jm::DomainAbout about() {
        jm::DomainAbout about = describe(
            "motsp", "Closed tours that trade two to eight lengths against each other", "pls");
        about.generator_parameters = {
            jm::parameter::integer("objectives", "2", 2, jm::max_objectives,
                                   "How many coordinate pairs each node has."),
            layouts::layout_parameter()};
        return about;
    }

    static std::uint32_t recognise(jm::Files files) {
        int layers = 0;
        bool named = true;
        for (const jm::File& file : files) {
            const tour::FileSummary summary = tour::summarise_file(file);
            if (summary.layers == 0) {
                return JM_FOREIGN;
            }
            layers += summary.layers;
            named = named && summary.named;
        }
        if (layers < 2) {
            return JM_FOREIGN;
        }
        return named ? JM_RECOGNISED : JM_READABLE;
    }

    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& settings) {
        return tour::generate_table(size, seed, static_cast<int>(settings.integer("objectives")),
                                    settings.choice<layouts::Layout>("layout"));
    }

    Motsp(jm::Files files, const jm::Settings& settings, jm::Sink warn)
        : Domain(read(files, settings, warn)) {}

private:
    static std::vector<tour::Layer> read(jm::Files files, const jm::Settings& settings,
                                         jm::Sink warn) {
        std::vector<tour::Layer> layers = tour::read_layers(files, settings, warn);
        if (layers.size() < 2) {
            throw jm::BadInput(
                "motsp needs two objectives or more: a file for each, or a table with the columns "
                "x1, y1, x2 and y2; for one objective use --domain tsp");
        }
        return layers;
    }
};

}  // namespace

JOURNEYMAN_DOMAIN(Motsp)
