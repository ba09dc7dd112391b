#include "app/client/launch.hpp"

#include <unistd.h>

namespace terascope::app {

Command local_launch(const LaunchOptions& options, const std::string& socket_name) {
    Command command{
        .arguments = {options.program.empty() ? sibling_program("terascope-backend").string()
                                              : options.program,
                      socket_name, std::to_string(options.threads), std::to_string(options.memory)},
        // Probing for fabrics and devices is most of Open MPI's start-up, and one machine needs none.
        .environment = {{"OMPI_MCA_pml", "ob1"},
                        {"OMPI_MCA_plm", "isolated"},
                        {"OMPI_MCA_osc", "pt2pt"},
                        {"OMPI_MCA_opal_signal", ""},
                        {"HWLOC_PLUGINS_PATH", "/dev/null"},
                        {"HWLOC_COMPONENTS", "-linuxio"}}};
    if (options.ranks <= 1) {
        // An isolated singleton starts no daemon, opens no port and leaves nothing on disk.
        command.environment.insert({{"OMPI_MCA_ess_singleton_isolated", "1"},
                                    {"OMPI_MCA_btl", "self"},
                                    {"OMPI_MCA_orte_create_session_dirs", "0"}});
        return command;
    }
    // The ranks talk through shared memory. Binding would confine each rank's threads to one core.
    command.environment["OMPI_MCA_btl"] = "self,vader";
    command.arguments.insert(command.arguments.begin(), {"mpirun", "--quiet", "--oversubscribe", "--bind-to",
                                                         "none", "-n", std::to_string(options.ranks)});
    if (::geteuid() == 0) {
        command.environment.insert(
            {{"OMPI_ALLOW_RUN_AS_ROOT", "1"}, {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"}});
    }
    return command;
}

}  // namespace terascope::app
