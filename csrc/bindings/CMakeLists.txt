find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(_core NO_EXTRAS ${sources})
target_include_directories(_core PRIVATE ../lib)
# Nearly all the time goes in compiling pybind11 itself, so the files are compiled as one.
set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

set(package ${PROJECT_SOURCE_DIR}/src/pokereval)
foreach(module _evaluator capi)
  add_custom_command(
    OUTPUT ${module}.cpp
    COMMAND Python::Interpreter -m cython --cplus -I ${package}/.. ${package}/${module}.pyx -o
            ${module}.cpp
    DEPENDS ${package}/${module}.pyx ${package}/capi.pxd)
  python_add_library(${module} MODULE WITH_SOABI ${module}.cpp)
  target_include_directories(${module} PRIVATE .)
endforeach()

foreach(module _core _evaluator capi)
  target_link_libraries(${module} PRIVATE pokereval)
  set_target_properties(${module} PROPERTIES INSTALL_RPATH
                                             "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
  install(TARGETS ${module} DESTINATION pokereval)
endforeach()
