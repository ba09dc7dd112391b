#include "transport/expression/run/program.hpp"

namespace terascope::transport::formula {

Program::Program(std::span<const Step> all, StepId result) {
    constexpr StepId unused = 0;  // Step 0 reads nothing.
    std::vector<StepId> last_reader(result + 1, unused);
    last_reader[result] = result + 1;
    for (StepId id = result; id > 0; --id) {
        for (const StepId input : all[id].inputs) {
            if (last_reader[id] != unused && last_reader[input] == unused) {
                last_reader[input] = id;
            }
        }
    }
    std::vector<StepId> new_ids(result + 1);
    std::vector<std::uint32_t> free_slots;
    for (StepId id = 0; id <= result; ++id) {
        if (last_reader[id] == unused) {
            continue;
        }
        if (free_slots.empty()) {
            free_slots.push_back(static_cast<std::uint32_t>(slot_count++));
        }
        slots.push_back(free_slots.back());
        free_slots.pop_back();
        new_ids[id] = static_cast<StepId>(steps.size());
        for (StepId& input : steps.emplace_back(all[id]).inputs) {
            if (last_reader[input] == id) {
                last_reader[input] = unused;
                free_slots.push_back(slots[new_ids[input]]);
            }
            input = new_ids[input];
        }
    }
}

}  // namespace terascope::transport::formula
