/* brainpoolP256r1, for classical PACE. A point is x then y. */
#include "native.h"

#include <cortexpq/brainpool.h>

static PyObject *is_private_key(PyObject *module, PyObject *arguments)
{
    const uint8_t *scalar;
    Py_ssize_t length;

    (void)module;
    if (!PyArg_ParseTuple(arguments, "y#", &scalar, &length) ||
        !native_check_length("the scalar", length, CPQ_BRAINPOOL_BYTES)) {
        return NULL;
    }
    return PyBool_FromLong(cpq_brainpool_private_key_mask(scalar) != 0);
}

static PyObject *multiply_add(PyObject *module, PyObject *arguments)
{
    const uint8_t *scalar;
    const uint8_t *point;
    const uint8_t *addend = NULL;
    Py_ssize_t scalar_bytes;
    Py_ssize_t point_bytes;
    Py_ssize_t addend_bytes = CPQ_BRAINPOOL_POINT_BYTES;
    uint8_t *sum;

    (void)module;
    if (!PyArg_ParseTuple(arguments, "y#z#|y#", &scalar, &scalar_bytes, &point, &point_bytes,
                          &addend, &addend_bytes) ||
        (point != NULL &&
         !native_check_length("the point", point_bytes, CPQ_BRAINPOOL_POINT_BYTES)) ||
        !native_check_length("the addend", addend_bytes, CPQ_BRAINPOOL_POINT_BYTES)) {
        return NULL;
    }
    PyObject *result = native_new_bytes(&sum, CPQ_BRAINPOOL_POINT_BYTES);
    if (result != NULL &&
        cpq_brainpool_multiply_add(sum, scalar, (size_t)scalar_bytes,
                                   point != NULL ? point : cpq_brainpool_generator, addend) == 0) {
        Py_DECREF(result);
        Py_RETURN_NONE;
    }
    return result;
}

PyMethodDef native_brainpool_methods[] = {
    {"brainpool_is_private_key", is_private_key, METH_VARARGS, "Is 0 < scalar < the order?"},
    {"brainpool_multiply_add", multiply_add, METH_VARARGS,
     "scalar * point + addend, where None is the generator. None for a bad point or infinity."},
    {NULL, NULL, 0, NULL},
};
