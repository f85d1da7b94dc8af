find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(_core NO_EXTRAS module.cpp batch.cpp casino.cpp census.cpp equity.cpp)
target_include_directories(_core PRIVATE ../lib)

set(cython_source ${PROJECT_SOURCE_DIR}/src/pokereval/_evaluator.pyx)
add_custom_command(
  OUTPUT _evaluator.cpp
  COMMAND Python::Interpreter -m cython --cplus --module-name pokereval._evaluator ${cython_source}
          -o _evaluator.cpp
  DEPENDS ${cython_source})
python_add_library(_evaluator MODULE WITH_SOABI _evaluator.cpp)
target_include_directories(_evaluator PRIVATE .)

foreach(module _core _evaluator)
  target_link_libraries(${module} PRIVATE pokereval)
  set_target_properties(${module} PROPERTIES INSTALL_RPATH
                                             "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
endforeach()

install(
  TARGETS pokereval _core _evaluator
  LIBRARY DESTINATION pokereval
  RUNTIME DESTINATION pokereval
  ARCHIVE DESTINATION pokereval)
