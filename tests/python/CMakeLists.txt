if(NOT TARGET vergence_python)
    return()
endif()

# python_test(NAME WRAPPER PYTEST_ARG...): WRAPPER may be empty.
function(python_test name wrapper)
    add_test(NAME Python.${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
             COMMAND ${PROJECT_SOURCE_DIR}/scripts/launch-test ${wrapper} ${Python_EXECUTABLE} -B -m pytest -q -rs ${ARGN})
    set_tests_properties(Python.${name} PROPERTIES COST 20 SKIP_REGULAR_EXPRESSION "Monado cannot run here"
        ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;VERGENCE_COMMAND=$<TARGET_FILE:vergence_command>")
endfunction()

find_package(Python REQUIRED COMPONENTS Interpreter)
foreach(subject drawing input interaction lifetime session values)
    python_test(${subject} "" tests/python/test_${subject}.py)
endforeach()
python_test(examples "" -p vergence.testing examples/python tests/python/test_examples.py)
python_test(OnMonado ${PROJECT_SOURCE_DIR}/scripts/with-monado tests/python/test_monado.py)
