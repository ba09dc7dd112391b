# Runs NAME.txt with `terascope script`, on one rank and on three. See docs/scripts.md.
function(terascope_screenshot_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" RANKS)
  if(NOT test_RANKS)
    set(test_RANKS 1 3)
  endif()
  foreach(ranks IN LISTS test_RANKS)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}-${ranks})
    file(MAKE_DIRECTORY ${folder})
    add_test(NAME screenshot/${name}/${ranks} WORKING_DIRECTORY ${folder}
             COMMAND terascope script --ranks ${ranks} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.txt)
    set_tests_properties(screenshot/${name}/${ranks} PROPERTIES LABELS "screenshots;ranks-${ranks}" TIMEOUT 300
                         SKIP_REGULAR_EXPRESSION "TERASCOPE_SHARED is not set")
  endforeach()
endfunction()

add_custom_target(renew-baselines USES_TERMINAL DEPENDS terascope terascope-window
  COMMAND ${CMAKE_COMMAND} -E env TERASCOPE_RENEW=1 ${CMAKE_CTEST_COMMAND} -L ranks-1 --output-on-failure)

terascope_screenshot_test(earth/globe)
terascope_screenshot_test(splat/splats)
terascope_screenshot_test(teramap/terrains)
terascope_screenshot_test(window/cancel)
terascope_screenshot_test(window/links)
terascope_screenshot_test(window/real_file RANKS 1)
terascope_screenshot_test(window/selections RANKS 1)
terascope_screenshot_test(window/sessions RANKS 1)
terascope_screenshot_test(window/workbench)
terascope_screenshot_test(scatter/box)
terascope_screenshot_test(scatter/lasso)
terascope_screenshot_test(parallel/ranges)
