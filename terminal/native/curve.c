/* Elligator 2, which maps a password's hash to CPace's generator. */
#include "native.h"

#include <cortexpq/x25519.h>
#include <cortexpq/x448.h>

static PyObject *map_to_curve(PyObject *arguments, void (*map)(uint8_t *, const uint8_t *),
                              size_t field_bytes)
{
    const uint8_t *element;
    Py_ssize_t length;
    uint8_t *point;

    if (!PyArg_ParseTuple(arguments, "y#", &element, &length) ||
        !native_check_length("the field element", length, field_bytes)) {
        return NULL;
    }
    PyObject *result = native_new_bytes(&point, field_bytes);
    if (result != NULL) {
        map(point, element);
    }
    return result;
}

static PyObject *elligator25519(PyObject *module, PyObject *arguments)
{
    (void)module;
    return map_to_curve(arguments, cpq_elligator25519, 32);
}

static PyObject *elligator448(PyObject *module, PyObject *arguments)
{
    (void)module;
    return map_to_curve(arguments, cpq_elligator448, 56);
}

PyMethodDef native_curve_methods[] = {
    {"elligator25519", elligator25519, METH_VARARGS, "The u-coordinate for a field element."},
    {"elligator448", elligator448, METH_VARARGS, "The u-coordinate for a field element."},
    {NULL, NULL, 0, NULL},
};
